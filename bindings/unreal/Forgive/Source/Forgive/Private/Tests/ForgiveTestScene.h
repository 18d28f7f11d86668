#pragma once

#include "Engine/Engine.h"
#include "Engine/World.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "Misc/AutomationTest.h"

#define FORGIVE_TEST(Name, Path) \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(FForgive##Name##Test, Path, \
		EAutomationTestFlags::EditorContext | EAutomationTestFlags::EngineFilter) \
	bool FForgive##Name##Test::RunTest(const FString&)

/** A character in an empty world, where the tests set the movement mode. */
template <class TCharacter> struct TForgiveTestScene
{
	TForgiveTestScene()
	{
		World = UWorld::CreateWorld(EWorldType::Game, false);
		GEngine->CreateNewWorldContext(EWorldType::Game).SetCurrentWorld(World);
		World->InitializeActorsForPlay(FURL());
		Character = World->SpawnActor<TCharacter>();
	}

	~TForgiveTestScene()
	{
		Character->Destroy();
		GEngine->DestroyWorldContext(World);
		World->DestroyWorld(false);
	}

	/** With no game mode, an actor begins play and ticks only when it is told to. */
	void Play()
	{
		// It has no local player, and the engine would wait for its moves to come from a client.
		APlayerController* Controller = World->SpawnActor<APlayerController>();
		Controller->SetAsLocalPlayerController();
		Controller->Possess(Character);
		Character->DispatchBeginPlay();
	}

	/** A frame that starts in Mode. There is no floor, so it ends in a fall. */
	void Tick(EMovementMode Mode)
	{
		Character->GetCharacterMovement()->SetMovementMode(Mode);
		++GFrameCounter;
		World->Tick(LEVELTICK_All, 0.01f);
	}

	/** The jump's part of a move that starts in Mode. Time stands still. */
	void Move(EMovementMode Mode, bool bTap)
	{
		Character->GetCharacterMovement()->SetMovementMode(Mode);
		if (bTap)
		{
			Character->Jump();
			Character->StopJumping();
		}
		Character->CheckJumpInput(0.01f);
		Character->ClearJumpInput(0.01f);
	}

	UWorld* World = nullptr;
	TCharacter* Character = nullptr;
};
