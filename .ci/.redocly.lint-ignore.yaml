# Redocly does not follow the references in x-stream-responses, which the group api-js does.
../openapi.yaml:
  no-unused-components:
    - "#/components/responses/AnalysisStream"
    - "#/components/responses/ReviewStream"
    - "#/components/responses/StreamIsOver"
