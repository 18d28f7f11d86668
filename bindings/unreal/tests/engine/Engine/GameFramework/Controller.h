#pragma once

#include "GameFramework/Actor.h"

class APawn;

// API: APawn::ReceiveControllerChanged.
class ENGINE_API AController : public AActor
{
	DOUBLE_CLASS(AController, AActor, "")
	// Unconfirmed. Only the automation tests use it.
	void Possess(APawn* InPawn);

	/** False for a server's copy of a client's controller. */
	bool bDoubleLocal = true;
	/** Its tick, in which the input is handled. */
	std::function<void()> DoubleOnTick = [] {};
};
