import { z } from 'zod';

export const acceptanceProps = z.lazy(() => z.strictObject({}));
