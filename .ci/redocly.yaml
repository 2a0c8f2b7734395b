# Under any laxer preset, an example that contradicts its schema is only a warning.
extends: [recommended-strict]
rules:
  info-license: off
  info-license-strict: off
  no-server-example.com: off
