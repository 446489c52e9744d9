# `cdk8s synth` empties dist/ before it runs the app. `npm start` does not, so a failure leaves it whole.
language: typescript
app: npx --no tsx examples/main.ts
