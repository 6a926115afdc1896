- insert:
    - id: dsh-coding-tools
      name: dsh-coding-tools
