// Cancel windows in the ability system. Each machine decides by its own montage, and nothing is
// sent but the activation itself.

#include "ForgiveAbilityComponent.h"

#include "Abilities/GameplayAbility.h"
#include "AbilitySystemComponent.h"
#include "Components/SkeletalMeshComponent.h"
#include "ForgiveAbilitiesLog.h"
#include "GameFramework/Character.h"

void UForgiveAbilityComponent::AfterWindowsChanged()
{
	UAbilitySystemComponent* System = Followed.Get();
	if (!System)
	{
		return;
	}
	TArray<FGameplayTag> Open;
	for (const FWindow& Window : OpenWindows)
	{
		if (Window.Tag.IsValid())
		{
			Open.AddUnique(Window.Tag);
		}
	}
	// A tag's event runs the game's code, which may close a window. So each step is noted first.
	const auto IsClosed = [&](const FGameplayTag& Tag) { return !Open.Contains(Tag); };
	const auto IsNew = [&](const FGameplayTag& Tag) { return !LentTags.Contains(Tag); };
	const int32 Closed = LentTags.IndexOfByPredicate(IsClosed);
	const int32 Opened = Open.IndexOfByPredicate(IsNew);
	if (Closed != INDEX_NONE)
	{
		const FGameplayTag Tag = LentTags[Closed];
		LentTags.RemoveAt(Closed);
		System->RemoveLooseGameplayTag(Tag);
		AfterWindowsChanged();
	}
	else if (Opened != INDEX_NONE)
	{
		LentTags.Add(Open[Opened]);
		System->AddLooseGameplayTag(Open[Opened]);
		AfterWindowsChanged();
	}
}

/** A buffered press comes on a window's first frame, when the server's may be yet to open. */
FGameplayTagContainer UForgiveAbilityComponent::FindNearWindows(
	const UAbilitySystemComponent& System)
{
	const FGameplayAbilityActorInfo* Info = System.AbilityActorInfo.Get();
	if (!Info || Info->IsLocallyControlled() || !GetOwner()->HasAuthority())
	{
		return FGameplayTagContainer();
	}
	const ACharacter* Character = Cast<ACharacter>(GetOwner());
	const USkeletalMeshComponent* Mesh = Character ? Character->GetMesh() : nullptr;
	if (Mesh && !bComplainedOfMesh && System.GetCurrentMontage() &&
		Mesh->VisibilityBasedAnimTickOption ==
			EVisibilityBasedAnimTickOption::OnlyTickPoseWhenRendered)
	{
		bComplainedOfMesh = true;
		UE_LOG(LogForgiveAbilities, Error,
			TEXT(
				"%s cannot have its windows checked on the server: set its mesh's Visibility Based "
				"Anim Tick Option to Only Tick Montages When Not Rendered."),
			*GetNameSafe(Character));
	}
	return FindWindows(Info->GetAnimInstance(), System.GetCurrentMontage(), ServerWindowMargin);
}

bool UForgiveAbilityComponent::IsAbilityOf(int32 Id, const UGameplayAbility& Ability) const
{
	const TSubclassOf<UGameplayAbility>* Class = Abilities.Find(Actions[Id].Name);
	return Class && Class->Get() == Ability.GetClass();
}

/** A server's buffer gets no presses, so a move's time is that since its ability activated. */
bool UForgiveAbilityComponent::MoveCancelsInto(
	const UGameplayAbility& Ability, const FGameplayTagContainer& NearWindows)
{
	const UGameplayAbility* Running = MoveAbility.Get();
	if (!Running || !Running->IsInstantiated() || !Running->IsActive())
	{
		return false;
	}
	const fgv_time Time = GetUnfrozenTime() - MoveStart;
	// The millisecond is for the rounding of frame times, which matters with a margin of 0.
	const fgv_time Margin = FMath::RoundToInt64(ServerWindowMargin * 1e6) + 1000;
	for (int32 Id = 0; Id < Actions.Num(); ++Id)
	{
		fgv_cancel Span = {};
		for (uint32 Index = 0; IsAbilityOf(Id, *Running) && GetRules(Id).length > 0 &&
			 fgv_intents_get_cancel(Intents, static_cast<uint32>(Id), Index, &Span) == FGV_OK;
			 ++Index)
		{
			bool bOpen = IsAbilityOf(static_cast<int32>(Span.into), Ability) &&
				Time + Margin >= Span.start && Time - Margin < Span.end;
			for (int32 Bit = 0; bOpen && Bit < RuleTags.Num(); ++Bit)
			{
				bOpen = (Span.needs >> Bit & 1) == 0 || NearWindows.HasTag(RuleTags[Bit]) ||
					HasTag(RuleTags[Bit]);
			}
			if (bOpen)
			{
				return true;
			}
		}
	}
	return false;
}

UForgiveAbilityComponent::FCancel UForgiveAbilityComponent::FindCancel(
	const UGameplayAbility& Ability)
{
	FCancel Cancel;
	UAbilitySystemComponent* System = HasBegunPlay() ? FindAbilitySystem() : nullptr;
	Follow(System);
	if (!System)
	{
		return Cancel;
	}
	Cancel.NearWindows = FindNearWindows(*System);
	UGameplayAbility* Animating = System->GetAnimatingAbility();
	for (int32 Id = 0; Id < Actions.Num(); ++Id)
	{
		const FAction& Action = Actions[Id];
		if (!IsAbilityOf(Id, Ability))
		{
			continue;
		}
		for (const FGameplayTag& Window : Action.CancelWindows)
		{
			if (Cancel.NearWindows.HasTag(Window) || HasTag(Window))
			{
				Cancel.Lifted.AppendTags(Action.Cancellable);
				Cancel.Victim = Animating;
			}
		}
	}
	if (MoveCancelsInto(Ability, Cancel.NearWindows))
	{
		Cancel.Victim = MoveAbility.Get();
		Cancel.bOfMove = true;
	}
	if (Cancel.Victim && !Cancel.Victim->CanBeCanceled())
	{
		Cancel.Lifted = FGameplayTagContainer();
		Cancel.Victim = nullptr;
	}
	return Cancel;
}

void UForgiveAbilityComponent::HandleAbilityActivated(UGameplayAbility* Ability)
{
	// A player state's ability system outlives its pawns.
	const UAbilitySystemComponent* System = Followed.Get();
	const FGameplayAbilityActorInfo* Info = System ? System->AbilityActorInfo.Get() : nullptr;
	if (!Ability || !Info || Info->AvatarActor.Get() != GetOwner())
	{
		return;
	}
	UGameplayAbility* Victim = FindCancel(*Ability).Victim;
	for (int32 Id = 0; Id < Actions.Num(); ++Id)
	{
		if (IsAbilityOf(Id, *Ability) && GetRules(Id).length > 0)
		{
			MoveAbility = Ability;
			MoveStart = GetUnfrozenTime();
			// Where the input is, consuming the action does this.
			if (!Info->IsLocallyControlled())
			{
				ForgetMoveTags();
			}
		}
	}
	if (Victim && Victim != Ability && Victim->IsInstantiated())
	{
		// A client only predicts the cancel, so the server's own check decides.
		Victim->CancelAbility(Victim->GetCurrentAbilitySpecHandle(), Info,
			Victim->GetCurrentActivationInfo(), GetOwner()->HasAuthority());
	}
}
