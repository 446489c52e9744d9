import { z } from 'zod';

export const tridentInstallProps = z.lazy(() => z.strictObject({}));
