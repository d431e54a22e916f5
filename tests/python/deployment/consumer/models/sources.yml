sources:
  - name: till
    schema: default
    tables:
      - name: lines
