// Turns legal requests into activations.

#include "ForgiveAbilityComponent.h"

#include "Abilities/GameplayAbility.h"
#include "AbilitySystemComponent.h"
#include "AbilitySystemGlobals.h"
#include "ForgiveAbilitiesLog.h"
#include "ForgiveGameplayAbility.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerState.h"

UAbilitySystemComponent* UForgiveAbilityComponent::FindAbilitySystem() const
{
	const APawn* Pawn = Cast<APawn>(GetOwner());
	UAbilitySystemComponent* System =
		UAbilitySystemGlobals::GetAbilitySystemComponentFromActor(GetOwner(), true);
	if (!System && Pawn)
	{
		System =
			UAbilitySystemGlobals::GetAbilitySystemComponentFromActor(Pawn->GetPlayerState(), true);
	}
	return System;
}

void UForgiveAbilityComponent::Follow(UAbilitySystemComponent* System)
{
	UAbilitySystemComponent* Old = Followed.Get();
	if (Old == System)
	{
		return;
	}
	if (Old)
	{
		Old->RegisterGenericGameplayTagEvent().RemoveAll(this);
		Old->OnAbilityEnded.RemoveAll(this);
		Old->AbilityActivatedCallbacks.RemoveAll(this);
	}
	// A tag's event may ask for the ability system again.
	const TArray<FGameplayTag> Returned = LentTags;
	LentTags.Reset();
	Followed = System;
	for (int32 Index = 0; Old && Index < Returned.Num(); ++Index)
	{
		Old->RemoveLooseGameplayTag(Returned[Index]);
	}
	if (System)
	{
		System->RegisterGenericGameplayTagEvent().AddUObject(this, &ThisClass::HandleTagChanged);
		System->OnAbilityEnded.AddUObject(this, &ThisClass::HandleAbilityEnded);
		System->AbilityActivatedCallbacks.AddUObject(this, &ThisClass::HandleAbilityActivated);
		AfterWindowsChanged();
	}
}

void UForgiveAbilityComponent::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Super::EndPlay(EndPlayReason);
	Follow(nullptr);
}

void UForgiveAbilityComponent::TickComponent(
	float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* ThisTickFunction)
{
	Super::TickComponent(DeltaTime, TickType, ThisTickFunction);
	// A server gets no request, and still has to see the activations.
	if (!Followed.IsValid() && HasBegunPlay())
	{
		Follow(FindAbilitySystem());
	}
	// A cost can become affordable with no event.
	const auto IsQuiet = [](const FRefusal& Refusal) { return !Refusal.bReported; };
	if (Refusals.IndexOfByPredicate(IsQuiet) != INDEX_NONE)
	{
		NotifyChanged();
	}
}

void UForgiveAbilityComponent::GetOwnerTags(FGameplayTagContainer& Tags)
{
	// It is looked for at each use, since a player state reaches a client at no fixed time.
	Follow(FindAbilitySystem());
	if (const UAbilitySystemComponent* System = Followed.Get())
	{
		System->GetOwnedGameplayTags(Tags);
	}
}

/** The answer lasts only until the next call on the ability system. */
FGameplayAbilitySpec* UForgiveAbilityComponent::FindSpec(const FGameplayTag& Action) const
{
	const TSubclassOf<UGameplayAbility>* Ability = Abilities.Find(Action);
	UAbilitySystemComponent* System = Followed.Get();
	return Ability && System ? System->FindAbilitySpecFromClass(*Ability) : nullptr;
}

/** Unlike a failed activation, this calls none of the game's callbacks. */
bool UForgiveAbilityComponent::CanActivate(
	const FGameplayTag& Action, FGameplayTagContainer& Reasons)
{
	const FGameplayAbilitySpec* Spec = FindSpec(Action);
	const FGameplayAbilityActorInfo* Info = Spec ? Followed->AbilityActorInfo.Get() : nullptr;
	if (!Info || !Spec->Ability)
	{
		return false;
	}
	const UGameplayAbility* Instance = Spec->GetPrimaryInstance();
	if (Instance && Spec->IsActive() && !UForgiveGameplayAbility::Retriggers(*Instance))
	{
		return false;
	}
	const UGameplayAbility& Ability = Instance ? *Instance : *Spec->Ability;
	const FGameplayAbilitySpecHandle Handle = Spec->Handle;
	CheckCooldown(Action, Ability);
	const auto Ask = [&]
	{ return Ability.CanActivateAbility(Handle, Info, nullptr, nullptr, &Reasons); };
	bAskedWithWindows = false;
	if (Ask())
	{
		return true;
	}
	if (!bAskedWithWindows && !Complaints.Contains(Action) && FindCancel(Ability).Victim &&
		UForgiveGameplayAbility::AskWithWindows(Ability, Info, Ask))
	{
		Complain(Action,
			TEXT("its ability stays blocked in its cancel window. Derive that from "
				 "ForgiveGameplayAbility, or call AskWithWindows in its CanActivateAbility"));
	}
	return false;
}

void UForgiveAbilityComponent::CheckCooldown(
	const FGameplayTag& Action, const UGameplayAbility& Ability)
{
	const FGameplayTagContainer* Own = Ability.GetCooldownTags();
	const bool bHasOwn = Own && !Own->IsEmpty();
	if ((bHasOwn || !GetOwner()->HasAuthority()) && GetRules(FindAction(Action)).cooldown > 0)
	{
		Complain(Action,
			bHasOwn ? TEXT("both its rules and its ability have a cooldown. Take that of the rules "
						   "away, and put the ability's cooldown tag in Blocked By")
					: TEXT("the server does not check the cooldown in its rules. Give its ability "
						   "the cooldown instead, and put that one's tag in Blocked By"));
	}
}

bool UForgiveAbilityComponent::Activate(const FGameplayTag& Action)
{
	// A task that waits for the release reads this as it starts.
	FGameplayAbilitySpec* Spec = FindSpec(Action);
	if (Spec)
	{
		Spec->InputPressed = true;
	}
	return Spec && Followed->TryActivateAbilityByClass(*Abilities.Find(Action), true);
}

bool UForgiveAbilityComponent::TryExecute(const FForgiveIntent& Intent)
{
	if (!Abilities.Find(Intent.Action))
	{
		return Super::TryExecute(Intent);
	}
	FRefusal Refusal;
	Refusal.Id = TriedId;
	Refusal.Action = Intent.Action;
	// The ability may read it to answer, too.
	ActivatingIntent = Intent;
	const bool bTried = CanActivate(Intent.Action, Refusal.Reasons);
	const bool bActivated = bTried && Activate(Intent.Action);
	ActivatingIntent = FForgiveIntent();

	const auto IsThis = [&](const FRefusal& Other) { return Other.Id == Refusal.Id; };
	const int32 Earlier = Refusals.IndexOfByPredicate(IsThis);
	Refusal.bReported = bTried || (Earlier != INDEX_NONE && Refusals[Earlier].bReported);
	Refusals.RemoveAll(IsThis);
	if (!bActivated)
	{
		Refusals.Add(Refusal);
	}
	else if (!Intent.bHeld)
	{
		AfterRelease(Intent.Action);
	}
	return bActivated;
}

void UForgiveAbilityComponent::AfterRelease(const FGameplayTag& Action)
{
	FGameplayAbilitySpec* Spec = FindSpec(Action);
	if (!Spec || !Spec->InputPressed)
	{
		return;
	}
	// The ability system finds what to release by this number, so the ability is lent one.
	constexpr int32 LentID = MAX_int32;
	const int32 OwnID = Spec->InputID;
	Spec->InputID = LentID;
	Followed->ReleaseInputID(LentID);
	Spec = FindSpec(Action);
	if (Spec)
	{
		Spec->InputID = OwnID;
	}
}

void UForgiveAbilityComponent::AfterEnd(uint64 Id, bool bExpired)
{
	const int32 Index =
		Refusals.IndexOfByPredicate([Id](const FRefusal& Refusal) { return Refusal.Id == Id; });
	if (Index == INDEX_NONE)
	{
		return;
	}
	const FRefusal Refusal = Refusals[Index];
	Refusals.RemoveAt(Index);
	if (!bExpired || Refusal.bReported)
	{
		return;
	}
	// Only now is a missing ability a fault, since it reaches a client at no fixed time.
	if (const FGameplayAbilitySpec* Spec = FindSpec(Refusal.Action))
	{
		UGameplayAbility* Instance = Spec->GetPrimaryInstance();
		Followed->NotifyAbilityFailed(
			Spec->Handle, Instance ? Instance : Spec->Ability.Get(), Refusal.Reasons);
	}
	else
	{
		Complain(Refusal.Action,
			Followed.IsValid()
				? TEXT("its ability is not granted. Call GiveAbility on the server")
				: TEXT("there is no ability system. Give one to the pawn or its player state"));
	}
}

void UForgiveAbilityComponent::AfterReset()
{
	Refusals.Reset();
	MoveAbility.Reset();
}

void UForgiveAbilityComponent::Complain(const FGameplayTag& Action, const TCHAR* Advice)
{
	if (!Complaints.Contains(Action))
	{
		Complaints.Add(Action);
		UE_LOG(LogForgiveAbilities, Error, TEXT("%s has a fault in %s: %s."),
			*GetNameSafe(GetOwner()), *Action.ToString(), Advice);
	}
}

void UForgiveAbilityComponent::HandleTagChanged(const FGameplayTag, int32)
{
	NotifyChanged();
}

void UForgiveAbilityComponent::HandleAbilityEnded(const FAbilityEndedData&)
{
	// An ability can block others, or itself, without giving the owner a tag.
	NotifyChanged();
}
