# shellcheck shell=bash
# Sourced after common.sh by the scripts that use .NET.

# Makes sure of the .NET SDK in build/dotnet. Debian has none, so it comes from conda-forge. Without
# micromamba, it takes the machine's own.
require_dotnet() {
  if command -v micromamba >/dev/null; then
    export DOTNET_ROOT=$PWD/build/dotnet/lib/dotnet
    [[ -x $DOTNET_ROOT/dotnet ]] || from_conda_forge build/dotnet dotnet-sdk=10
    PATH=$DOTNET_ROOT:$PATH
  elif ! command -v dotnet >/dev/null; then
    echo "This needs the .NET 10 SDK, or micromamba to get it." >&2
    exit 1
  fi
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
  export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_CLI_HOME=$PWD/build/dotnet-home
}

# dotnet_offline build|pack PROJECT [OPTION]... takes packages from build/nuget alone, and leaves no
# server running and nothing beside the project.
dotnet_offline() {
  mkdir -p build/nuget
  dotnet "$@" --configuration Release --source "$PWD/build/nuget" -p:NuGetAudit=false \
    --artifacts-path "$PWD/build/dotnet-artifacts" --disable-build-servers --verbosity quiet
}
