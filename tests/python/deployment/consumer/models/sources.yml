sources:
  - name: till
    schema: "{{ target.schema }}"
    tables:
      - name: lines
