# shellcheck shell=bash
# An apt of its own, for packages that are downloaded and unpacked instead of installed.

# private_apt DIR TYPE SUITE [ARCHITECTURE], where TYPE is deb or deb-src. It uses the system's Debian
# mirror, keeps its state in DIR, and leaves the command to run it in the array `apt`.
private_apt() {
  local dir=$1 type=$2 suite=$3 architecture=${4:-$(dpkg --print-architecture)} mirror
  # shellcheck disable=SC2016  # apt expands this field, not the shell
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
  if [[ -z $mirror ]]; then
    echo "apt knows no Debian mirror; run apt-get update on Debian" >&2
    return 1
  fi
  mkdir -p "$dir"/{lists/partial,archives/partial,parts}
  : >"$dir/status"
  echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$dir/sources.list"
  apt=(apt-get -qq -oDir::Etc::SourceList="$dir/sources.list" -oDir::Etc::SourceParts="$dir/parts"
    -oDir::State::Lists="$dir/lists" -oDir::State::status="$dir/status" -oDir::Cache="$dir"
    -oAPT::Architecture="$architecture" -oAPT::Architectures="$architecture" -oAPT::Sandbox::User="$(id -un)")
  "${apt[@]}" update >&2
}
