import { z } from 'zod';

export const monitoringProps = z.lazy(() => z.strictObject({}));
