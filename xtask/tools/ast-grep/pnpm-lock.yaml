lockfileVersion: '9.0'

settings:
  autoInstallPeers: true
  excludeLinksFromLockfile: false

importers:

  .:
    dependencies:
      '@ast-grep/cli':
        specifier: 0.51.1
        version: 0.51.1

packages:

  '@ast-grep/cli-darwin-arm64@0.51.1':
    resolution: {integrity: sha512-C279HR4eytYkHrmqudMi+eUG3ZvuAqWc0zp9i5aPugFF389AE6N6SbiSFdKeVZXMaUVpwRbmBQbBTr5cA0Tugw==}
    engines: {node: '>= 10'}
    cpu: [arm64]
    os: [darwin]

  '@ast-grep/cli-darwin-x64@0.51.1':
    resolution: {integrity: sha512-i8wJd4amxXCvEgZDcU8QDnVE92oqJyDFPyTjaT1PVtBQ0Vb7Y55iTu1dwBwXVi0inFM2OJ4Ze57yCz1uNuXTbg==}
    engines: {node: '>= 10'}
    cpu: [x64]
    os: [darwin]

  '@ast-grep/cli-linux-arm64-gnu@0.51.1':
    resolution: {integrity: sha512-ix/97iBUPGvf9KrhKRcooSJLmwBgAo7GhKHm7VH30kpxOMUrNLqiTXJj2eZVLiO2xQdUFnbwhVn+A7blSlYLJQ==}
    engines: {node: '>= 10'}
    cpu: [arm64]
    os: [linux]
    libc: [glibc]

  '@ast-grep/cli-linux-x64-gnu@0.51.1':
    resolution: {integrity: sha512-FlaaRLyopXet+zFrWOdlTbyJb+QqZzgV9jxIbgz0FoVsJSaJ6jsenO/6bgYJk4zPOCUODuvoQ1/XFlB4r6BdcQ==}
    engines: {node: '>= 10'}
    cpu: [x64]
    os: [linux]
    libc: [glibc]

  '@ast-grep/cli-win32-arm64-msvc@0.51.1':
    resolution: {integrity: sha512-WRgt7DX/APxJ6KwGopM0jiC1SN4okxXh2kXY5/YliNy0oPc7ayE5FdG7Dqz40iyOE3EpQN6SZVRquvkpJEagnQ==}
    engines: {node: '>= 10'}
    cpu: [arm64]
    os: [win32]

  '@ast-grep/cli-win32-ia32-msvc@0.51.1':
    resolution: {integrity: sha512-Nclj/nsZmiT1bg1jfVL9sqpv0dzcZv6lZu1uk/UrjtvXw832yewmJucvmpAOd0fcb6l57SQ69Jqvt9MNzKwFSQ==}
    engines: {node: '>= 10'}
    cpu: [ia32]
    os: [win32]

  '@ast-grep/cli-win32-x64-msvc@0.51.1':
    resolution: {integrity: sha512-98fN1gUWJ6AMcwfFdUAQV+4haq5HAzDZWyu3W5zCZXkhhvcT3GLY9oRcACrr7yefIQohHpj5GG0rUZNlwukrMQ==}
    engines: {node: '>= 10'}
    cpu: [x64]
    os: [win32]

  '@ast-grep/cli@0.51.1':
    resolution: {integrity: sha512-xdX9+jHTZLwpYtHFRmK4Zzoe0UPmZrn037wwCHKBqaFJPC12xiGTwrZEZDMbBwRwmsGYcG1yHsb7yvEFU8EzNw==}
    engines: {node: '>= 12.0.0'}
    hasBin: true

  detect-libc@2.1.2:
    resolution: {integrity: sha512-Btj2BOOO83o3WyH59e8MgXsxEQVcarkUOpEYrubB0urwnN10yQ364rsiByU11nZlqWYZm05i/of7io4mzihBtQ==}
    engines: {node: '>=8'}

snapshots:

  '@ast-grep/cli-darwin-arm64@0.51.1':
    optional: true

  '@ast-grep/cli-darwin-x64@0.51.1':
    optional: true

  '@ast-grep/cli-linux-arm64-gnu@0.51.1':
    optional: true

  '@ast-grep/cli-linux-x64-gnu@0.51.1':
    optional: true

  '@ast-grep/cli-win32-arm64-msvc@0.51.1':
    optional: true

  '@ast-grep/cli-win32-ia32-msvc@0.51.1':
    optional: true

  '@ast-grep/cli-win32-x64-msvc@0.51.1':
    optional: true

  '@ast-grep/cli@0.51.1':
    dependencies:
      detect-libc: 2.1.2
    optionalDependencies:
      '@ast-grep/cli-darwin-arm64': 0.51.1
      '@ast-grep/cli-darwin-x64': 0.51.1
      '@ast-grep/cli-linux-arm64-gnu': 0.51.1
      '@ast-grep/cli-linux-x64-gnu': 0.51.1
      '@ast-grep/cli-win32-arm64-msvc': 0.51.1
      '@ast-grep/cli-win32-ia32-msvc': 0.51.1
      '@ast-grep/cli-win32-x64-msvc': 0.51.1

  detect-libc@2.1.2: {}
