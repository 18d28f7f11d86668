#pragma once

#include "GameFramework/Controller.h"

class ULocalPlayer;

// ALS: AlsCharacterExample.cpp.
class APlayerController : public AController
{
	DOUBLE_CLASS(APlayerController, AController, "")
	ULocalPlayer* GetLocalPlayer() const { return DoublePlayer; }

	// Unconfirmed: other projects' test fixtures call it, as one that is spawned by hand is not
	// local.
	APlayerController() { bDoubleLocal = false; }
	void SetAsLocalPlayerController() { bDoubleLocal = true; }

	ULocalPlayer* DoublePlayer = nullptr;
};
