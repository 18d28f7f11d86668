#pragma once

#include "Engine/LocalPlayer.h"
#include "EnhancedInputComponent.h"
#include "EnhancedInputSubsystems.h"
#include "ForgiveActionSet.h"
#include "ForgiveIntentComponent.h"
#include "GameFramework/Character.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "InputAction.h"
#include "Scenario.h"

const FGameplayTag Light{L"Action.Light"}, Heavy{L"Action.Heavy"}, Dodge{L"Action.Dodge"};
const FGameplayTag Attacking{L"State.Attacking"}, Stunned{L"State.Stunned"}, Dead{L"State.Dead"};
const FGameplayTag CancelWindow{L"Window.Cancel"}, Cooldown{L"Cooldown"};

/** A local player's character with an intent component, and what that has consumed. */
struct FPlayer
{
	template <class Component = UForgiveIntentComponent> Component* Add()
	{
		Component* Added = Character->CreateDefaultSubobject<Component>(TEXT("Intents"));
		Intents = Added;
		return Added;
	}

	/** Adds an action that waits while Attacking. The answer lasts until the next call. */
	FForgiveActionConfig& Define(const FGameplayTag& Action)
	{
		FForgiveActionConfig& Config = Set->Actions[Set->Actions.Add({})];
		Config.Action = Action;
		Config.InputAction = NewObject<UInputAction>();
		Config.BlockedBy.AddTag(Attacking);
		return Config;
	}

	void Start()
	{
		Intents = Intents ? Intents : Add();
		Intents->SetActionSet(Set);
		Intents->OnConsumed.DoubleListen(
			[this](const FForgiveIntent& Intent) { Consumed.push_back(Intent); });
		Intents->OnLost.DoubleListen([this](FGameplayTag Action, const FForgiveWhy& Why)
			{ Losses.emplace_back(Action, Why); });
		Character->DispatchBeginPlay();
		Possess();
	}

	void StartAttacking()
	{
		Start();
		Intents->SetTag(Attacking, true);
	}

	void Possess()
	{
		Controller = World->SpawnActor<APlayerController>();
		Controller->SetAsLocalPlayerController();
		Controller->DoublePlayer = NewObject<ULocalPlayer>();
		Controller->DoublePlayer->DoubleSubsystem = Subsystem;
		Input = NewObject<UEnhancedInputComponent>();
		Character->DoublePossess(Controller, Input);
		// An input component that comes after the restart is found by the next tick.
		DoubleHolds("InputExistsAtRestart") ? void()
											: Intents->TickComponent(0, LEVELTICK_All, nullptr);
	}

	const UInputAction* InputOf(const FGameplayTag& Action) const
	{
		const auto Matches = [&](const FForgiveActionConfig& Config)
		{ return Config.Action == Action; };
		return Set->Actions[Set->Actions.IndexOfByPredicate(Matches)].InputAction;
	}

	void Fire(const FGameplayTag& Action, ETriggerEvent Event, float Value = 1)
	{
		Input->DoubleFire(InputOf(Action), Event, {Value, 0});
	}

	void Press(const FGameplayTag& Action, float Value = 1)
	{
		Fire(Action, ETriggerEvent::Started);
		Fire(Action, ETriggerEvent::Triggered, Value);
	}

	/** Ends this frame and starts the next, `Frames` times. Calls in between come at its start. */
	void Run(int32 Frames = 1)
	{
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			World->DoubleRunFrame(DeltaTime);
			EXPECT(Timers.DoubleCount() <= 1);
			World->DoubleAdvance(DeltaTime);
		}
	}

	/** Ends the attack, and the frame. */
	void Recover()
	{
		Intents->SetTag(Attacking, false);
		Run();
	}

	bool Did(std::vector<FGameplayTag> Actions) const
	{
		return std::equal(Consumed.begin(), Consumed.end(), Actions.begin(), Actions.end(),
			[](const FForgiveIntent& Intent, const FGameplayTag& Action)
			{ return Intent.Action == Action; });
	}

	UWorld* World = NewObject<UWorld>();
	FTimerManager& Timers = World->GetTimerManager();
	ACharacter* Character = World->SpawnActor<ACharacter>();
	UForgiveActionSet* Set = NewObject<UForgiveActionSet>();
	UEnhancedInputLocalPlayerSubsystem* Subsystem = NewObject<UEnhancedInputLocalPlayerSubsystem>();
	APlayerController* Controller = nullptr;
	UEnhancedInputComponent* Input = nullptr;
	UForgiveIntentComponent* Intents = nullptr;
	float DeltaTime = 1.0f / 60;
	std::vector<FForgiveIntent> Consumed;
	std::vector<std::pair<FGameplayTag, FForgiveWhy>> Losses;
};
