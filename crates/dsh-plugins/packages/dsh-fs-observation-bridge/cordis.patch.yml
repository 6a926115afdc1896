- insert:
    - id: fs-observation-bridge
      name: dsh-fs-observation-bridge
