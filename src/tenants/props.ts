import { z } from 'zod';

export const tenantProps = z.lazy(() => z.strictObject({}));
