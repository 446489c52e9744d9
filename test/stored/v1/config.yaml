version: 1
waivers:
  - { rule: trident/unknown-parameter, object: StorageClass/waived, reason: Being replaced. }
severity:
  trident/invalid-parameter: "off"
