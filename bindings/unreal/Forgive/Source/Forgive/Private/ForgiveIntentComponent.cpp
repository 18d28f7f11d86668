// Requests, and when the library is asked about them.

#include "ForgiveIntentComponent.h"

#include "Engine/World.h"
#include "ForgiveConvert.h"
#include "ForgiveActionSet.h"
#include "ForgiveDebug.h"
#include "ForgiveLog.h"
#include "ForgivePlayer.h"
#include "Components/InputComponent.h"
#include "GameFramework/Character.h"
#include "TimerManager.h"

UForgiveIntentComponent::UForgiveIntentComponent(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	PrimaryComponentTick.bCanEverTick = true;
}

void UForgiveIntentComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	// Time dilation has no event, so each frame's is taken in here.
	Now();
	if (Intents.id == 0)
	{
		return;
	}
	if (GetOwner()->InputComponent.Get() != SeenInput.Get())
	{
		UnbindInput();
		BindInput();
	}
	const FString Player = ForgiveDebug::JoinsPlaytest(GetOwner(), JoinedPlaytest);
	if (!Player.IsEmpty())
	{
		const FString Label = FString::Printf(TEXT("%s, %s"), *Player, *GetNameSafe(this));
		fgv_intents_join_playtest(Intents, ForgiveDebug::Playtest, TCHAR_TO_UTF8(*Label));
	}
	FeedSample();
	if (bEverRequested)
	{
		if (WakeDilation != ForgivePlayer::GetDilation(GetOwner()))
		{
			SetWakeTimer();
		}
		ReportLosses();
	}
#if WITH_EDITOR
	if (Intents.id != 0 && ActionSet && !(ActionSet->Rules == LoadedRules))
	{
		ReloadRules();
	}
#endif
}

fgv_time UForgiveIntentComponent::Now()
{
	// World time starts again when a pawn travels to another level.
	const double WorldTime = GetWorld() ? GetWorld()->GetTimeSeconds() : LastWorldTime;
	const fgv_time Before = ForgiveConvert::ToTime(Clock);
	Clock += FMath::Max(WorldTime - LastWorldTime, 0.0) * ForgivePlayer::GetDilation(GetOwner());
	LastWorldTime = WorldTime;
	const fgv_time Time = ForgiveConvert::ToTime(Clock);

	// The library has only the tags of the rules, each of which may stand for several of these.
	const fgv_time Still = FMath::Max<fgv_time>(FMath::Min(Time, ThawAt) - Before, 0);
	FrozenTime += Still;
	for (FTimedTag& Timed : GameTags)
	{
		Timed.OffAt += Timed.bPausesInFreeze && Timed.OffAt > Before ? Still : 0;
	}
	return Time;
}

fgv_time UForgiveIntentComponent::GetUnfrozenTime()
{
	const fgv_time Time = Now();
	return Time - FrozenTime;
}

/** Moves the library's clock, and asks for nothing. */
void UForgiveIntentComponent::MoveClock()
{
	fgv_intents_set_tags(Intents, 0, true, Now());
}

int32 UForgiveIntentComponent::FindAction(const FGameplayTag& Action) const
{
	return Actions.IndexOfByPredicate([&](const FAction& Known) { return Known.Name == Action; });
}

bool UForgiveIntentComponent::GetActionId(const FGameplayTag& Action, uint32& Id) const
{
	const int32 Index = FindAction(Action);
	if (Index == INDEX_NONE)
	{
		UE_LOG(LogForgive, Error, TEXT("%s has no action %s: %s."), *GetNameSafe(GetOwner()),
			*Action.ToString(),
			Intents.id != 0 ? TEXT("its Action Set does not define it")
							: TEXT("it is not in play"));
	}
	Id = static_cast<uint32>(Index);
	return Index != INDEX_NONE;
}

void UForgiveIntentComponent::Request(FGameplayTag Action, float Value)
{
	uint32 Id = 0;
	if (GetActionId(Action, Id))
	{
		bEverRequested = true;
		ReadGround();
		SendTags();
		const fgv_payload Payload = MakePayload(Value);
		if (fgv_intents_request(Intents, Id, &Payload, Now()) == FGV_OK)
		{
			Actions[static_cast<int32>(Id)].Value = Value;
			TryConsume();
		}
	}
}

void UForgiveIntentComponent::Release(FGameplayTag Action)
{
	uint32 Id = 0;
	if (GetActionId(Action, Id))
	{
		fgv_intents_release(Intents, Id, Now());
		// Holding may have been what kept a request alive.
		NotifyChanged();
		AfterRelease(Action);
	}
}

void UForgiveIntentComponent::Cancel(FGameplayTag Action)
{
	uint32 Id = 0;
	if (GetActionId(Action, Id))
	{
		fgv_intents_cancel(Intents, Id, FGV_REASON_GAME, Now());
		// Another request may have been behind it in a queue.
		NotifyChanged();
	}
}

void UForgiveIntentComponent::Clear()
{
	if (Intents.id != 0)
	{
		fgv_intents_clear(Intents, FGV_REASON_GAME, Now());
	}
}

void UForgiveIntentComponent::FreezeFor(float Seconds)
{
	if (Intents.id != 0)
	{
		ThawAt = Now() + ForgiveConvert::ToDuration(Seconds);
		fgv_intents_freeze_until(Intents, ThawAt, Now());
		NotifyChanged();
	}
}

bool UForgiveIntentComponent::IsReplaying() const
{
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	return Character && Character->bClientUpdating;
}

void UForgiveIntentComponent::NotifyChanged()
{
	// Other players' pawns have this component too, and nothing to decide.
	if (Intents.id == 0 || !bEverRequested)
	{
		return;
	}
	SendTags();
	// The caller is in the middle of a move, an animation or an ability, and may change more tags.
	if (!bWakingSoon)
	{
		ClearWakeTimer();
		WakeTimer = GetWorld()->GetTimerManager().SetTimerForNextTick(this, &ThisClass::TryConsume);
		bWakingSoon = true;
	}
}

void UForgiveIntentComponent::TryConsume()
{
	if (Intents.id == 0 || bConsuming || IsReplaying())
	{
		NotifyChanged();
		return;
	}
	FollowMontage();
	ClearWakeTimer();
	ReadGround();
	SendTags();
	bConsuming = true;
	// The count stops a handler that requests its own action from looping for ever.
	size_t Left = CountPending();
	while (ConsumeNext() && Left > 1)
	{
		--Left;
	}
	ReportExpired();
	bConsuming = false;
	SetWakeTimer();
}

bool UForgiveIntentComponent::ConsumeNext()
{
	// The game's code runs below, and may destroy the owner or change the action set.
	const fgv_intents Asked = Intents;
	constexpr size_t Capacity = 64;
	fgv_intent Ready[Capacity];
	fgv_intent Last = {};
	size_t Listed = 0, Count = 0, Waiting = 0;
	do
	{
		Count = 0;
		fgv_intents_ready_for(
			Asked, FGV_ANY_ACTION, Listed > 0 ? &Last : nullptr, Now(), Ready, Capacity, &Count);
		if (Listed == 0 && Count == Capacity)
		{
			// Counted first, so that an ability which requests again cannot keep this going.
			Waiting = CountPending();
		}
		for (size_t Index = 0; Index < Count; ++Index, ++Listed)
		{
			Last = Ready[Index];
			if (TryRequest(Last) || Intents.id != Asked.id)
			{
				return Intents.id == Asked.id;
			}
		}
	} while (Count == Capacity && Listed < Waiting);
	return false;
}

/** Offers one listed request to the game, and says whether it was consumed. */
bool UForgiveIntentComponent::TryRequest(fgv_intent Listed)
{
	const fgv_intents Asked = Intents;
	const fgv_payload Aim = MakePayload(Actions[static_cast<int32>(Listed.action)].Value);
	fgv_intents_set_aim(Asked, &Aim);
	if (fgv_intents_begin(Asked, Listed.id, Now(), &Listed) != FGV_OK)
	{
		return false;
	}
	const FForgiveIntent Intent = MakeIntent(Listed);
	TriedId = Listed.id;
	const bool bExecuted = TryExecute(Intent);
	if (Intents.id == Asked.id)
	{
		bExecuted ? fgv_intents_commit(Asked, Listed.id) : fgv_intents_abort(Asked, Listed.id);
		if (bExecuted)
		{
			AfterCommit(Listed);
		}
	}
	if (bExecuted)
	{
		OnConsumed.Broadcast(Intent);
	}
	return bExecuted;
}

void UForgiveIntentComponent::SetWakeTimer()
{
	if (CountPending() == 0)
	{
		Targets.Reset();
	}
	WakeDilation = ForgivePlayer::GetDilation(GetOwner());
	fgv_time Next = 0;
	if (Intents.id != 0 && !bWakingSoon && WakeDilation > 0 &&
		fgv_intents_next_change(Intents, &Next) == FGV_OK)
	{
		// A delay of 0 would clear the timer.
		const float Delay =
			ForgiveConvert::ToSeconds(FMath::Max<fgv_time>(Next - Now(), 1)) / WakeDilation;
		GetWorld()->GetTimerManager().SetTimer(
			WakeTimer, this, &ThisClass::TryConsume, Delay, false);
	}
}

void UForgiveIntentComponent::ClearWakeTimer()
{
	if (UWorld* World = GetWorld())
	{
		World->GetTimerManager().ClearTimer(WakeTimer);
	}
	bWakingSoon = false;
}

size_t UForgiveIntentComponent::CountPending() const
{
	size_t Count = 0;
	if (Intents.id != 0)
	{
		fgv_intents_get_pending(Intents, nullptr, 0, &Count);
	}
	return Count;
}

bool UForgiveIntentComponent::IsPending(FGameplayTag Action) const
{
	uint32 Id = 0;
	size_t Count = CountPending();
	if (!GetActionId(Action, Id) || Count == 0)
	{
		return false;
	}
	TArray<fgv_intent> Pending;
	Pending.SetNum(static_cast<int32>(Count));
	fgv_intents_get_pending(Intents, Pending.GetData(), Count, &Count);
	const auto IsForAction = [Id](const fgv_intent& Intent) { return Intent.action == Id; };
	return Pending.IndexOfByPredicate(IsForAction) != INDEX_NONE;
}
