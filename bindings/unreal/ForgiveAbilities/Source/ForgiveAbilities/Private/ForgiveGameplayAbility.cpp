// A subclass may name a protected member by a pointer to it, and so reach it in any ability.

#include "ForgiveGameplayAbility.h"

#include "AbilitySystemComponent.h"
#include "ForgiveAbilityComponent.h"
#include "GameFramework/Actor.h"

template <class FTest>
static FGameplayTagContainer WithoutForgiveTags(const FGameplayTagContainer& Tags, FTest IsLifted)
{
	FGameplayTagContainer Left;
	for (const FGameplayTag& Tag : Tags)
	{
		if (!IsLifted(Tag))
		{
			Left.AddTag(Tag);
		}
	}
	return Left;
}

UForgiveGameplayAbility::UForgiveGameplayAbility(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
	InstancingPolicy = EGameplayAbilityInstancingPolicy::InstancedPerActor;
}

bool UForgiveGameplayAbility::Retriggers(const UGameplayAbility& Ability)
{
	return Ability.*&ThisClass::bRetriggerInstancedAbility;
}

bool UForgiveGameplayAbility::AskWithWindows(const UGameplayAbility& Ability,
	const FGameplayAbilityActorInfo* ActorInfo, TFunctionRef<bool()> Ask)
{
	const AActor* Avatar = ActorInfo ? ActorInfo->AvatarActor.Get() : nullptr;
	UForgiveAbilityComponent* Component =
		Avatar ? Avatar->FindComponentByClass<UForgiveAbilityComponent>() : nullptr;
	if (!Component)
	{
		return Ask();
	}
	Component->bAskedWithWindows = true;
	const UForgiveAbilityComponent::FCancel Cancel = Component->FindCancel(Ability);

	// The ability's own check does the work, and nothing outlasts it.
	UGameplayAbility& Asked = const_cast<UGameplayAbility&>(Ability);
	FGameplayTagContainer& Blocked = Asked.*&ThisClass::ActivationBlockedTags;
	FGameplayTagContainer& Required = Asked.*&ThisClass::ActivationRequiredTags;
	const TGuardValue<FGameplayTagContainer> Unblocked(Blocked,
		WithoutForgiveTags(Blocked,
			[&](const FGameplayTag& Tag)
			{
				return Tag.MatchesAny(Cancel.Lifted) ||
					(Cancel.Victim && Cancel.bOfMove &&
						(Cancel.Victim->*&ThisClass::ActivationOwnedTags).HasTag(Tag));
			}));
	const TGuardValue<FGameplayTagContainer> Satisfied(Required,
		WithoutForgiveTags(
			Required, [&](const FGameplayTag& Tag) { return Cancel.NearWindows.HasTag(Tag); }));
	const bool bLifts = Cancel.Victim && Cancel.Victim->IsBlockingOtherAbilities();
	if (bLifts)
	{
		Cancel.Victim->SetShouldBlockOtherAbilities(false);
	}
	const bool bAllowed = Ask();
	if (bLifts)
	{
		Cancel.Victim->SetShouldBlockOtherAbilities(true);
	}
	return bAllowed;
}

bool UForgiveGameplayAbility::CanActivateAbility(const FGameplayAbilitySpecHandle Handle,
	const FGameplayAbilityActorInfo* ActorInfo, const FGameplayTagContainer* SourceTags,
	const FGameplayTagContainer* TargetTags, FGameplayTagContainer* OptionalRelevantTags) const
{
	return AskWithWindows(*this, ActorInfo,
		[&]
		{
			return Super::CanActivateAbility(
				Handle, ActorInfo, SourceTags, TargetTags, OptionalRelevantTags);
		});
}
