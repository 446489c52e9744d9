#!/usr/bin/env node
import { createRequire } from 'node:module';

// The build also joins main and all that it imports into a few files, which start a fifth of a second sooner.
// The separate files are for a stack trace, which should name them, and for a driver module, which imports them too.
const needsFiles = process.env.CDK8S_STORAGE_DEBUG || process.argv.some((each) => each.startsWith('--driver'));
createRequire(__filename)(needsFiles ? './main.js' : './bundle/main.js');
