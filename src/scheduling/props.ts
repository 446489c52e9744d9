import { z } from 'zod';

export const schedulerProps = z.lazy(() => z.strictObject({}));
