# shellcheck shell=bash
# What the release scripts share. They run at the root of the checkout.

# The oldest glibc on which the Linux archives must run.
glibc() { sed -n 's/^"\*" = "\(.*\)"$/\1/p' dist-workspace.toml; }

# Prints the folder in which dist leaves what it makes.
distrib() { echo "${CARGO_TARGET_DIR:-target}/distrib"; }

# Runs `dist build` for a repository, OWNER/NAME. dist reads the address only from a file, and it is
# kept out of Cargo.toml so that each copy of the project releases to itself.
dist_build() (
  trap 'rm crates/cutcard/dist.toml' EXIT
  printf '[package]\nrepository = "https://github.com/%s"\n' "$1" > crates/cutcard/dist.toml
  dist build ${TAG:+"--tag=$TAG"} --output-format=json "${@:2}"
)
