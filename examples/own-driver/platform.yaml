# The same as main.ts. Compile driver.ts, then: cdk8s-storage synth platform.yaml --driver ./driver.js
version: 1
cluster: own-driver
volcano: { version: 1.15.1 }
tiers:
  fast: { type: scratch, medium: ram }
