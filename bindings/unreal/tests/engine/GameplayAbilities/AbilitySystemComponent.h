#pragma once

#include "Abilities/GameplayAbility.h"
#include "Components/ActorComponent.h"
#include "Templates/SubclassOf.h"

struct GAMEPLAYABILITIES_API FGameplayAbilitySpec
{
	// API 5.2, newest: the constructor. API 5.2: Ability. API 5.4, 5.5: GetPrimaryInstance, which
	// is null unless the ability is instanced for each actor.
	FGameplayAbilitySpec(TSubclassOf<UGameplayAbility> InAbilityClass, int32, int32, UObject*);
	TObjectPtr<UGameplayAbility> Ability;
	UGameplayAbility* GetPrimaryInstance() const { return DoublePrimary; }
	// GASDoc: GDCharacterBase.cpp and README.md.
	FGameplayAbilitySpecHandle Handle;
	bool IsActive() const;
	// GASShooter: GSAbilitySystemComponent.cpp.
	int32 InputID = INDEX_NONE;
	uint8 InputPressed : 1 = false;

	UGameplayAbility* DoublePrimary = nullptr;
	TArray<UGameplayAbility*> DoubleInstances;
};

class GAMEPLAYABILITIES_API UAbilitySystemComponent : public UActorComponent
{
	DOUBLE_CLASS(UAbilitySystemComponent, UActorComponent, "")

	// API newest: the page of each of these.
	void InitAbilityActorInfo(AActor* InOwnerActor, AActor* InAvatarActor);
	FGameplayAbilitySpecHandle GiveAbility(const FGameplayAbilitySpec& AbilitySpec);
	FGameplayAbilitySpec* FindAbilitySpecFromClass(TSubclassOf<UGameplayAbility> Class);
	bool TryActivateAbilityByClass(TSubclassOf<UGameplayAbility> Class, bool bAllowRemote = true);

	// API newest: the page of its Blueprint node.
	void ReleaseInputID(int32 InputID);
	// API 5.3: the page of each of these.
	void NotifyAbilityFailed(const FGameplayAbilitySpecHandle, UGameplayAbility*,
		const FGameplayTagContainer& FailureReason)
	{
		DoubleFailures.Add(FailureReason);
	}
	UGameplayAbility* GetAnimatingAbility() { return Animating; }
	TDoubleNativeDelegate<const FGameplayTag, int32>& RegisterGenericGameplayTagEvent()
	{
		return TagEvent;
	}

	// API 5.0: the class's page has both members. Unconfirmed: the delegate's parameter.
	TSharedPtr<FGameplayAbilityActorInfo> AbilityActorInfo;
	TDoubleNativeDelegate<UGameplayAbility*> AbilityActivatedCallbacks;
	// API: FGameplayAbilityEndedDelegate. Unconfirmed: the member's name.
	TDoubleNativeDelegate<const FAbilityEndedData&> OnAbilityEnded;

	// GASDoc: GDCharacterBase.cpp, GDCharacterMovementComponent.cpp and
	// GDAT_PlayMontageAndWaitForEvent.cpp. Its README.md says that loose tags stay on one machine.
	void AddLooseGameplayTag(const FGameplayTag& Tag);
	void RemoveLooseGameplayTag(const FGameplayTag& Tag);
	bool HasMatchingGameplayTag(const FGameplayTag& Tag) const;
	UAnimMontage* GetCurrentMontage() const;

	// Unconfirmed.
	bool AreAbilityTagsBlocked(const FGameplayTagContainer& AbilityTags) const
	{
		return std::ranges::any_of(
			Blocked, [&](const auto& Tag) { return AbilityTags.HasTag(Tag); });
	}
	void GetOwnedGameplayTags(FGameplayTagContainer& TagContainer) const;

	/** Activates as the server does for a client. */
	bool DoubleActivate(TSubclassOf<UGameplayAbility> Class);
	/** Carries a call to the same ability system on the other machine, if there is one. */
	std::function<void(std::function<void(UAbilitySystemComponent&)>)> DoubleSend;
	/** The reasons of each failure that was reported. */
	TArray<FGameplayTagContainer> DoubleFailures;

private:
	friend UGameplayAbility;

	bool Activate(int32 Index, int32 Run);
	void End(int32 Index, int32 Run, bool bCancelled);

	TArray<FGameplayAbilitySpec> Specs;
	/** Each tag is here as often as it was added. */
	TArray<FGameplayTag> Tags, Blocked;
	TDoubleNativeDelegate<const FGameplayTag, int32> TagEvent;
	UGameplayAbility* Animating = nullptr;
};
