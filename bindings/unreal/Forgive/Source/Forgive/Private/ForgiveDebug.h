// The display of `showdebug forgive`, and the console commands for captures.

#pragma once

#include "CoreMinimal.h"
#include "forgive.h"

class AActor;
class AHUD;
class FDebugDisplayInfo;
class UCanvas;
class UWorld;

namespace ForgiveDebug
{
/** The one capture of the whole run. There is none until Forgive.StartCapture. */
extern fgv_playtest Playtest;

/** The player's name if an object of the actor's should join now, which sets Joined. */
FString JoinsPlaytest(const AActor* Actor, fgv_playtest& Joined);

void StopCapture(const TArray<FString>& Arguments, UWorld* World);

void Show(AHUD* HUD, UCanvas* Canvas, const FDebugDisplayInfo& DisplayInfo, float& YL, float& YPos);
}
