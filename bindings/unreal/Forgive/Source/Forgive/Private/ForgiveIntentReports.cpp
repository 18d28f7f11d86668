// What the game is told: what an intent carries, why a press was lost, and the telemetry.

#include "ForgiveIntentComponent.h"

#include "ForgiveConvert.h"
#include "ForgiveLog.h"
#include "GameFramework/Pawn.h"

void UForgiveIntentComponent::SetAim(FVector Direction, AActor* Target)
{
	AimTarget = Target;
	if (Direction.ContainsNaN())
	{
		UE_LOG(LogForgive, Error, TEXT("%s keeps its aim: the new direction is not finite."),
			*GetNameSafe(GetOwner()));
		return;
	}
	AimDirection = Direction;
}

fgv_payload UForgiveIntentComponent::MakePayload(float Value)
{
	FVector Direction = AimDirection;
	const APawn* Pawn = Cast<APawn>(GetOwner());
	if (Direction.IsZero() && Pawn)
	{
		// Movement input is pending only between the frame's input and its move.
		const FVector Pending = Pawn->GetPendingMovementInputVector();
		Direction = Pending.IsZero() ? Pawn->GetLastMovementInputVector() : Pending;
	}
	fgv_payload Payload = {};
	Payload.value = Value;
	Payload.direction[0] = static_cast<float>(Direction.X);
	Payload.direction[1] = static_cast<float>(Direction.Y);
	Payload.direction[2] = static_cast<float>(Direction.Z);
	Payload.target = ForgiveConvert::OwnPayload;
	if (AimTarget.IsValid())
	{
		Payload.target |= static_cast<uint64>(Targets.AddUnique(AimTarget)) + 1;
	}
	return Payload;
}

FForgiveIntent UForgiveIntentComponent::MakeIntent(const fgv_intent& Intent)
{
	const fgv_payload& Payload = Intent.payload;
	const bool bOwn = (Payload.target & ForgiveConvert::OwnPayload) != 0;
	const int32 Target =
		bOwn ? static_cast<int32>(Payload.target - ForgiveConvert::OwnPayload) - 1 : -1;
	FForgiveIntent Result;
	Result.Action = Actions[static_cast<int32>(Intent.action)].Name;
	Result.Waited = ForgiveConvert::ToSeconds(Now() - Intent.requested_at);
	Result.bHeld = Intent.held != 0;
	Result.Value = bOwn ? Payload.value : Payload.value / ForgiveConvert::UnitsPerSecond;
	Result.Direction = FVector(Payload.direction[0], Payload.direction[1], Payload.direction[2]);
	Result.Target = Targets.IsValidIndex(Target) ? Targets[Target].Get() : nullptr;
	return Result;
}

FForgiveStats UForgiveIntentComponent::GetStats() const
{
	fgv_stats Stats = {};
	if (Intents.id != 0)
	{
		fgv_intents_get_stats(Intents, &Stats, sizeof Stats);
	}
	return ForgiveConvert::ToStats(Stats);
}

void UForgiveIntentComponent::ResetStats()
{
	if (Intents.id != 0)
	{
		fgv_intents_reset_stats(Intents);
	}
}

float UForgiveIntentComponent::SuggestWindow(float Share) const
{
	fgv_time Suggested = 0;
	if (Intents.id != 0)
	{
		fgv_intents_suggest_window(Intents, Share, &Suggested);
	}
	return ForgiveConvert::ToSeconds(Suggested);
}

FForgiveWhy UForgiveIntentComponent::Describe(const fgv_why& Found) const
{
	char Text[1024] = {};
	fgv_intents_describe(Intents, &Found, Text, sizeof Text);
	FForgiveWhy Why = ForgiveConvert::ToWhy(Found, Text);
	for (int32 Bit = 0; Bit < RuleTags.Num(); ++Bit)
	{
		if ((Found.tags >> Bit & 1) != 0)
		{
			Why.Tags.AddTag(RuleTags[Bit]);
		}
	}
	if (Why.Cause == EForgiveCause::Queued || Why.Cause == EForgiveCause::Replaced ||
		Why.Cause == EForgiveCause::Outranked ||
		(Why.Cause >= EForgiveCause::BeforeCancel && Why.Cause <= EForgiveCause::CancelNeeds))
	{
		Why.OtherAction = Actions[static_cast<int32>(Found.other_action)].Name;
	}
	return Why;
}

bool UForgiveIntentComponent::Explain(FGameplayTag Action, FForgiveWhy& Why) const
{
	uint32 Id = 0;
	fgv_why Found = {};
	const bool bFound =
		GetActionId(Action, Id) && fgv_intents_explain(Intents, Id, &Found, sizeof Found) == FGV_OK;
	Why = bFound ? Describe(Found) : FForgiveWhy();
	return bFound;
}

bool UForgiveIntentComponent::ExplainPattern(
	FGameplayTag Action, FForgiveWhy& Why, int32 Index) const
{
	Why = FForgiveWhy();
	uint32 Id = 0;
	if (!GetActionId(Action, Id))
	{
		return false;
	}
	// The library counts only the patterns that it took.
	const int32 Bound = Actions[static_cast<int32>(Id)].Patterns.Find(Index);
	if (Bound == INDEX_NONE)
	{
		UE_LOG(LogForgive, Error,
			TEXT("%s has no pattern %d for %s: its Action Set lacks it, or it has a fault."),
			*GetNameSafe(GetOwner()), Index, *Action.ToString());
		return false;
	}
	fgv_why Found = {};
	const bool bFound = fgv_intents_explain_pattern(Intents, Id, static_cast<uint32>(Bound), &Found,
							sizeof Found) == FGV_OK;
	Why = bFound ? Describe(Found) : Why;
	return bFound;
}

void UForgiveIntentComponent::ReportExpired()
{
	// A handler may destroy the owner or change the action set.
	TArray<fgv_trace_event> Events;
	TArray<FGameplayTag> Names;
	fgv_trace_event Event = {};
	size_t Count = 0;
	while (Intents.id != 0 && fgv_intents_take_trace(Intents, &Event, 1, &Count) == FGV_OK && Count)
	{
		if (Event.outcome != FGV_OUTCOME_REQUESTED)
		{
			Events.Add(Event);
			Names.Add(Actions[static_cast<int32>(Event.action)].Name);
		}
	}
	for (int32 Index = 0; Index < Events.Num(); ++Index)
	{
		const bool bExpired = Events[Index].outcome == FGV_OUTCOME_EXPIRED;
		AfterEnd(Events[Index].id, bExpired);
		if (bExpired)
		{
			OnExpired.Broadcast(Names[Index]);
		}
	}
}

void UForgiveIntentComponent::ReportLosses()
{
	if (Intents.id == 0)
	{
		return;
	}
	// A cause becomes final as the clock moves on.
	MoveClock();
	// All are taken first, so that a handler which loses another press cannot keep this going.
	TArray<FGameplayTag> Lost;
	TArray<FForgiveWhy> Causes;
	uint32 Id = 0;
	fgv_why Found = {};
	while (fgv_intents_take_loss(Intents, &Id, &Found, sizeof Found) == FGV_OK)
	{
		Lost.Add(Actions[static_cast<int32>(Id)].Name);
		Causes.Add(Describe(Found));
	}
	for (int32 Index = 0; Index < Lost.Num(); ++Index)
	{
		OnLost.Broadcast(Lost[Index], Causes[Index]);
	}
}
