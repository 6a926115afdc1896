- insert:
    - id: source-guard
      name: dsh-source-guard
