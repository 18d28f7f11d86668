// The library's object, from the start of play to its end, and the rules that it has.

#include "ForgiveIntentComponent.h"

#include "ForgiveActionSet.h"
#include "ForgiveJump.h"
#include "ForgiveLog.h"
#include "ForgiveRules.h"
#include "GameFramework/Character.h"

void UForgiveIntentComponent::BeginPlay()
{
	APawn* Pawn = Cast<APawn>(GetOwner());
	if (Pawn)
	{
		Pawn->ReceiveRestartedDelegate.AddUniqueDynamic(this, &ThisClass::HandleRestarted);
		Pawn->ReceiveControllerChangedDelegate.AddUniqueDynamic(
			this, &ThisClass::HandleControllerChanged);
	}
	else
	{
		UE_LOG(LogForgive, Error, TEXT("%s gets no input: put its %s on a pawn."),
			*GetNameSafe(GetOwner()), *GetNameSafe(this));
	}
	if (ACharacter* Character = Cast<ACharacter>(Pawn))
	{
		Character->MovementModeChangedDelegate.AddUniqueDynamic(
			this, &ThisClass::HandleMovementModeChanged);
	}
	CreateIntents();
	// A Blueprint's BeginPlay runs in here, and may make requests.
	Super::BeginPlay();
}

void UForgiveIntentComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Super::EndPlay(EndPlayReason);
	DestroyIntents();
}

void UForgiveIntentComponent::SetActionSet(UForgiveActionSet* NewActionSet)
{
	ActionSet = NewActionSet;
	if (Intents.id != 0)
	{
		DestroyIntents();
		CreateIntents();
	}
}

void UForgiveIntentComponent::CreateIntents()
{
	LoadedRules = ActionSet ? ActionSet->Rules : FString();
	const FForgiveRules Rules(ActionSet);
	ReportFaults(Rules);
	if (Rules.bRefused)
	{
		fgv_intents_destroy(Rules.Intents);
		TakeRules(FForgiveRules(nullptr));
		return;
	}
	TakeRules(Rules);
}

/** Takes a changed text into the running buffer, unless it is refused. */
void UForgiveIntentComponent::ReloadRules()
{
	if (LoadedRules.IsEmpty() || ActionSet->Rules.IsEmpty())
	{
		SetActionSet(ActionSet);
		return;
	}
	LoadedRules = ActionSet->Rules;
	const FForgiveRules Tried(ActionSet);
	fgv_intents_destroy(Tried.Intents);
	ReportFaults(Tried);
	if (Tried.bRefused)
	{
		return;
	}
	const TArray<FControl> Before = Controls;
	UnbindInput();
	TakeRules(FForgiveRules(ActionSet, Intents));
	for (FControl& Control : Controls)
	{
		Control.bLive = Before.IndexOfByPredicate([&](const FControl& Old)
							{ return Old.bLive && Old.Input == Control.Input; }) != INDEX_NONE;
	}
	NotifyChanged();
}

void UForgiveIntentComponent::ReportFaults(const FForgiveRules& Rules) const
{
	for (const FString& Fault : Rules.Faults)
	{
		UE_LOG(LogForgive, Error, TEXT("%s has a fault in %s: %s."), *GetNameSafe(GetOwner()),
			*GetNameSafe(ActionSet.Get()), *Fault);
	}
}

void UForgiveIntentComponent::TakeRules(const FForgiveRules& Rules)
{
	Intents = Rules.Intents;
	Actions = Rules.Actions;
	RuleTags = Rules.Tags;
	SentOffAt.SetNum(RuleTags.Num());
	Controls = Rules.Controls;
	fgv_intents_get_config(Intents, &IntentsConfig, sizeof IntentsConfig);
	BindInput();
	FForgiveJump* Jump = FForgiveJump::Find(GetOwner());
	if (Jump && Rules.bLoaded)
	{
		Jump->LoadRules(LoadedRules);
	}
}

void UForgiveIntentComponent::DestroyIntents()
{
	UnbindInput();
	ClearWakeTimer();
	if (Intents.id != 0)
	{
		fgv_intents_destroy(Intents);
	}
	Intents = {};
	Actions.Reset();
	RuleTags.Reset();
	SentOffAt.Reset();
	// A new buffer is not frozen.
	Now();
	ThawAt = 0;
	Controls.Reset();
	JoinedPlaytest = {};
	AfterReset();
}
