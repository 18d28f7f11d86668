// A model of activation, from GASDoc: README.md, on an ability's tags and on the order of calls
// for a locally predicted ability.

#include "AbilitySystemComponent.h"
#include "Animation/AnimInstance.h"
#include "Components/SkeletalMeshComponent.h"
#include "GameFramework/Character.h"

UAnimInstance* FGameplayAbilityActorInfo::GetAnimInstance() const
{
	const ACharacter* Character = Cast<ACharacter>(AvatarActor.Get());
	return Character ? Character->GetMesh()->GetAnimInstance() : nullptr;
}

bool FGameplayAbilityActorInfo::IsLocallyControlled() const
{
	const APawn* Pawn = Cast<APawn>(AvatarActor.Get());
	return Pawn && Pawn->IsLocallyControlled();
}

void UGameplayAbility::DoubleSet(const FDoubleDefaults& InDefaults)
{
	Defaults = InDefaults;
	ActivationOwnedTags.AddTag(Defaults.Owns);
	BlockAbilitiesWithTag.AddTag(Defaults.Blocks);
	ActivationBlockedTags.AddTag(Defaults.BlockedBy);
	ActivationRequiredTags.AddTag(Defaults.Needs);
	bRetriggerInstancedAbility |= Defaults.bRetriggers;
	InstancingPolicy = Defaults.bPerExecution
		? EGameplayAbilityInstancingPolicy::InstancedPerExecution
		: EGameplayAbilityInstancingPolicy::InstancedPerActor;
}

bool UGameplayAbility::CanActivateAbility(const FGameplayAbilitySpecHandle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayTagContainer*,
	const FGameplayTagContainer*, FGameplayTagContainer* OptionalRelevantTags) const
{
	const UAbilitySystemComponent& System = *ActorInfo->AbilitySystemComponent.Get();
	const auto Has = [&](const FGameplayTag& Tag) { return System.HasMatchingGameplayTag(Tag); };
	const auto Blocks = [&](const FGameplayTag& Tag) { return Defaults.Name.MatchesTag(Tag); };
	const bool bBlocked = std::ranges::any_of(ActivationBlockedTags, Has) ||
		!std::ranges::all_of(ActivationRequiredTags, Has) ||
		std::ranges::any_of(System.Blocked, Blocks) ||
		(bDoubleActive && !bRetriggerInstancedAbility && !DoubleHolds("ActiveAbilityPassesCheck"));
	if (!bBlocked && Defaults.Affordable())
	{
		return true;
	}
	if (OptionalRelevantTags)
	{
		OptionalRelevantTags->AddTag({bBlocked ? L"Fail.Blocked" : L"Fail.Cost"});
	}
	return false;
}

void UGameplayAbility::ActivateAbility(const FGameplayAbilitySpecHandle,
	const FGameplayAbilityActorInfo*, const FGameplayAbilityActivationInfo,
	const FGameplayEventData*)
{
	Defaults.Run();
	if (!Defaults.Montage)
	{
		DoubleEnd();
		return;
	}
	Info->AbilitySystemComponent->Animating = this;
	Info->GetAnimInstance()->DoublePlay(Defaults.Montage);
}

void UGameplayAbility::SetShouldBlockOtherAbilities(bool bShouldBlockAbilities)
{
	if (std::exchange(bBlocking, bShouldBlockAbilities) == bShouldBlockAbilities)
	{
		return;
	}
	TArray<FGameplayTag>& Blocked = Info->AbilitySystemComponent->Blocked;
	for (const FGameplayTag& Tag : BlockAbilitiesWithTag)
	{
		if (bBlocking)
		{
			Blocked.Add(Tag);
		}
		else if (!bDoubleActive || DoubleHolds("UnblockingIsAtOnce"))
		{
			Blocked.RemoveAt(Blocked.Find(Tag));
		}
	}
}

void UGameplayAbility::CancelAbility(const FGameplayAbilitySpecHandle Handle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayAbilityActivationInfo,
	bool bReplicateCancelAbility)
{
	if (CanBeCanceled())
	{
		EndAbility(Handle, ActorInfo, {}, bReplicateCancelAbility, true);
	}
}

void UGameplayAbility::EndAbility(const FGameplayAbilitySpecHandle,
	const FGameplayAbilityActorInfo*, const FGameplayAbilityActivationInfo,
	bool bReplicateEndAbility, bool bWasCancelled)
{
	if (!std::exchange(bDoubleActive, false))
	{
		return;
	}
	UAbilitySystemComponent& System = *Info->AbilitySystemComponent.Get();
	// Assumed: the end is for this activation, so the other side ends no later one.
	if (bReplicateEndAbility && System.DoubleSend)
	{
		System.DoubleSend([=, Index = Spec.DoubleIndex, Run = DoubleRun](auto& Other)
			{ Other.End(Index, Run, bWasCancelled); });
	}
	// GASDoc: GDAT_PlayMontageAndWaitForEvent.cpp stops the montage as its ability ends.
	if (System.Animating == this)
	{
		System.Animating = nullptr;
		Info->GetAnimInstance()->DoublePlay(nullptr);
	}
	SetShouldBlockOtherAbilities(false);
	for (const FGameplayTag& Tag : ActivationOwnedTags)
	{
		System.RemoveLooseGameplayTag(Tag);
	}
	System.OnAbilityEnded.Broadcast({});
}

FGameplayAbilitySpec::FGameplayAbilitySpec(
	TSubclassOf<UGameplayAbility> InAbilityClass, int32, int32, UObject*)
	: Ability(Cast<UGameplayAbility>(InAbilityClass.Get()->DoubleNew()))
{
}

bool FGameplayAbilitySpec::IsActive() const
{
	return std::ranges::any_of(DoubleInstances, &UGameplayAbility::bDoubleActive);
}

void UAbilitySystemComponent::InitAbilityActorInfo(AActor*, AActor* InAvatarActor)
{
	AbilityActorInfo =
		AbilityActorInfo ? AbilityActorInfo : MakeShared<FGameplayAbilityActorInfo>();
	*AbilityActorInfo = {InAvatarActor, this};
}

FGameplayAbilitySpecHandle UAbilitySystemComponent::GiveAbility(
	const FGameplayAbilitySpec& AbilitySpec)
{
	FGameplayAbilitySpec& Spec = Specs[Specs.Add(AbilitySpec)];
	Spec.Handle.DoubleIndex = Specs.Num() - 1;
	if (Spec.Ability->InstancingPolicy == EGameplayAbilityInstancingPolicy::InstancedPerActor)
	{
		Spec.DoublePrimary = Cast<UGameplayAbility>(Spec.Ability->GetClass()->DoubleNew());
	}
	return Spec.Handle;
}

FGameplayAbilitySpec* UAbilitySystemComponent::FindAbilitySpecFromClass(
	TSubclassOf<UGameplayAbility> Class)
{
	const int32 Index = Specs.IndexOfByPredicate(
		[&](const FGameplayAbilitySpec& Spec) { return Spec.Ability->GetClass() == Class.Get(); });
	return Index == INDEX_NONE ? nullptr : &Specs[Index];
}

bool UAbilitySystemComponent::TryActivateAbilityByClass(TSubclassOf<UGameplayAbility> Class, bool)
{
	// GASDoc: README.md says that a predicted ability runs first where its input is.
	return AbilityActorInfo->IsLocallyControlled() && DoubleActivate(Class);
}

bool UAbilitySystemComponent::DoubleActivate(TSubclassOf<UGameplayAbility> Class)
{
	static int32 LastRun = 0;
	const FGameplayAbilitySpec* Spec = FindAbilitySpecFromClass(Class);
	return Spec && Activate(Spec->Handle.DoubleIndex, ++LastRun);
}

// Assumed: it mirrors the press, which GASShooter: GSAbilitySystemComponent.cpp shows.
void UAbilitySystemComponent::ReleaseInputID(int32 InputID)
{
	for (FGameplayAbilitySpec& Spec : Specs)
	{
		Spec.InputPressed = Spec.InputPressed && Spec.InputID != InputID;
		for (UGameplayAbility* Ability : Spec.DoubleInstances)
		{
			if (Spec.InputID == InputID && Ability->bDoubleActive)
			{
				Ability->InputReleased(Spec.Handle, Ability->Info, {});
			}
		}
	}
}

bool UAbilitySystemComponent::Activate(int32 Index, int32 Run)
{
	FGameplayAbilitySpec& Spec = Specs[Index];
	const FGameplayAbilityActorInfo* Info = AbilityActorInfo.Get();
	UGameplayAbility* Ability = Spec.DoublePrimary ? Spec.DoublePrimary : Spec.Ability.Get();
	FGameplayTagContainer Reasons;
	if (!Ability->CanActivateAbility(Spec.Handle, Info, nullptr, nullptr, &Reasons) ||
		(Ability->bDoubleActive && !Ability->bRetriggerInstancedAbility))
	{
		NotifyAbilityFailed(Spec.Handle, Ability, Reasons);
		return false;
	}
	if (Ability->bDoubleActive)
	{
		Ability->DoubleEnd();
	}
	if (DoubleSend && !Info->AvatarActor->HasAuthority())
	{
		DoubleSend(
			[=](UAbilitySystemComponent& Server)
			{
				if (!Server.Activate(Index, Run))
				{
					Server.DoubleSend([=](auto& Client) { Client.End(Index, Run, false); });
				}
			});
	}
	if (!Spec.DoublePrimary)
	{
		Ability = Cast<UGameplayAbility>(Ability->GetClass()->DoubleNew());
	}
	Spec.DoubleInstances.AddUnique(Ability);
	Ability->Spec = Spec.Handle;
	Ability->Info = Info;
	Ability->DoubleRun = Run;
	Ability->bDoubleActive = true;
	for (const FGameplayTag& Tag : Ability->ActivationOwnedTags)
	{
		AddLooseGameplayTag(Tag);
	}
	const bool bReportedFirst = DoubleHolds("ActivationIsReportedFirst");
	bReportedFirst ? AbilityActivatedCallbacks.Broadcast(Ability) : void();
	Ability->SetShouldBlockOtherAbilities(true);
	Ability->ActivateAbility(Spec.Handle, Info, {}, nullptr);
	bReportedFirst ? void() : AbilityActivatedCallbacks.Broadcast(Ability);
	return true;
}

void UAbilitySystemComponent::End(int32 Index, int32 Run, bool bCancelled)
{
	for (UGameplayAbility* Ability : Specs[Index].DoubleInstances)
	{
		if (Ability->DoubleRun == Run && Ability->bDoubleActive)
		{
			Ability->EndAbility(Ability->Spec, Ability->Info, {}, false, bCancelled);
		}
	}
}

UAnimMontage* UAbilitySystemComponent::GetCurrentMontage() const
{
	return Animating ? Animating->Defaults.Montage : nullptr;
}

// API 5.3: RegisterGenericGameplayTagEvent says that only the first and the last count are told.
void UAbilitySystemComponent::AddLooseGameplayTag(const FGameplayTag& Tag)
{
	const bool bNew = !Tags.Contains(Tag), bChangesFirst = DoubleHolds("TagsChangeBeforeEvent");
	bNew && !bChangesFirst ? TagEvent.Broadcast(Tag, 1) : void();
	Tags.Add(Tag);
	bNew&& bChangesFirst ? TagEvent.Broadcast(Tag, 1) : void();
}

void UAbilitySystemComponent::RemoveLooseGameplayTag(const FGameplayTag& Tag)
{
	Tags.RemoveAt(Tags.Find(Tag));
	Tags.Contains(Tag) ? void() : TagEvent.Broadcast(Tag, 0);
}

void UAbilitySystemComponent::GetOwnedGameplayTags(FGameplayTagContainer& TagContainer) const
{
	TagContainer = {};
	for (const FGameplayTag& Tag : Tags)
	{
		TagContainer.AddTag(Tag);
	}
}

bool UAbilitySystemComponent::HasMatchingGameplayTag(const FGameplayTag& Tag) const
{
	return std::ranges::any_of(Tags, [&](const FGameplayTag& Own) { return Own.MatchesTag(Tag); });
}
