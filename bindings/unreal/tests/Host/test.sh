#!/bin/bash
# Builds the plugins that are in this project's Plugins folder, and runs their automation tests.
# UE is the engine's folder.
set -euo pipefail
engine="${UE:-$HOME/UnrealEngine}/Engine"
project="$(cd "$(dirname "$0")" && pwd)/Host.uproject"
"$engine/Build/BatchFiles/Linux/Build.sh" UnrealEditor Linux Development -Project="$project"
"$engine/Build/BatchFiles/RunUAT.sh" RunUnreal -test=UE.EditorAutomation -runtest=Forgive \
    -project="$project" -build=editor -NullRHI
