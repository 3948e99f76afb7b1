name: Install dist
description: Installs the version of dist that dist-workspace.toml names
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        version=$(sed -n 's/^cargo-dist-version = "\(.*\)"$/\1/p' dist-workspace.toml)
        curl --proto '=https' --tlsv1.2 -LsSf \
          "https://github.com/axodotdev/cargo-dist/releases/download/v$version/cargo-dist-installer.sh" | sh
