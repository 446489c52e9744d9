import { synthFleet } from 'cdk8s-storage';
import { cce } from './cce';
import { onprem } from './onprem';

synthFleet([onprem(), cce()]);
