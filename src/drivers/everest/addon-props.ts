import { z } from 'zod';

export const everestAddonProps = z.lazy(() => z.strictObject({}));
