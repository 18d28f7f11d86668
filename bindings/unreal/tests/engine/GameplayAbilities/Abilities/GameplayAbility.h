#pragma once

#include "Abilities/GameplayAbilityTypes.h"
#include "GameplayTaskOwnerInterface.h"

class UAnimMontage;

class GAMEPLAYABILITIES_API UGameplayAbility : public UObject, public IGameplayTaskOwnerInterface
{
	DOUBLE_CLASS(UGameplayAbility, UObject, "")
	// API newest: the constructors of Epic's own abilities.
	explicit UGameplayAbility(const FObjectInitializer& = FObjectInitializer::Get()) {}

	// GASDoc: GDGA_CharacterJump.h overrides these two. API 5.2, newest: CanActivateAbility is for
	// any caller, and has no side effects.
	virtual bool CanActivateAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayTagContainer* SourceTags = nullptr,
		const FGameplayTagContainer* TargetTags = nullptr,
		FGameplayTagContainer* OptionalRelevantTags = nullptr) const;
	virtual void InputReleased(const FGameplayAbilitySpecHandle, const FGameplayAbilityActorInfo*,
		const FGameplayAbilityActivationInfo)
	{
		Defaults.Released();
	}

	// API newest: CancelAbility. API 5.2: the next two. Unconfirmed: that they are public.
	virtual void CancelAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayAbilityActivationInfo ActivationInfo, bool bReplicateCancelAbility);
	void SetShouldBlockOtherAbilities(bool bShouldBlockAbilities);
	FGameplayAbilityActivationInfo GetCurrentActivationInfo() const { return {}; }
	// GASDoc: GDAT_PlayMontageAndWaitForEvent.cpp.
	const FGameplayAbilityActorInfo* GetCurrentActorInfo() const { return Info; }

	// GASShooter: GSGATA_Trace.cpp and GSGameplayAbility.cpp.
	FGameplayAbilitySpecHandle GetCurrentAbilitySpecHandle() const { return Spec; }
	bool IsInstantiated() const { return Info != nullptr; }
	// GASDoc: README.md.
	virtual const FGameplayTagContainer* GetCooldownTags() const { return &Defaults.CooldownTags; }
	// Unconfirmed.
	bool IsActive() const { return bDoubleActive; }
	bool IsBlockingOtherAbilities() const { return bBlocking; }
	bool CanBeCanceled() const { return bDoubleCancellable; }

	/** What a Blueprint would set in its class defaults. */
	struct FDoubleDefaults
	{
		FGameplayTag Name, Owns, Blocks, BlockedBy, Needs;
		FGameplayTagContainer CooldownTags;
		/** It plays this, and stays active until it is ended. With none it ends at once. */
		UAnimMontage* Montage = nullptr;
		/** Whether its cost can be paid, and what it does as it activates. */
		std::function<bool()> Affordable = [] { return true; };
		std::function<void()> Run = [] {}, Released = [] {};
		bool bPerExecution = false, bRetriggers = false;
	};
	void DoubleSet(const FDoubleDefaults& InDefaults);
	void DoubleEnd() { EndAbility(Spec, Info, {}, true, false); }
	int32 DoubleCommits = 0;
	bool bDoubleActive = false, bDoubleCancellable = true;

protected:
	// GASDoc: GDGA_CharacterJump.h and .cpp. API newest: EndAbility.
	virtual void ActivateAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayAbilityActivationInfo ActivationInfo,
		const FGameplayEventData* TriggerEventData);
	virtual void EndAbility(const FGameplayAbilitySpecHandle Handle,
		const FGameplayAbilityActorInfo* ActorInfo,
		const FGameplayAbilityActivationInfo ActivationInfo, bool bReplicateEndAbility,
		bool bWasCancelled);
	// Assumed: an instance can commit after it has ended.
	bool CommitAbility(const FGameplayAbilitySpecHandle, const FGameplayAbilityActorInfo*,
		const FGameplayAbilityActivationInfo)
	{
		++DoubleCommits;
		return Defaults.Affordable();
	}

	// Python API 5.1, 5.7: GameplayAbility has the tags. API 5.2, 5.5: InstancingPolicy. GASDoc:
	// README.md has NetExecutionPolicy.
	FGameplayTagContainer ActivationOwnedTags, ActivationBlockedTags, ActivationRequiredTags;
	FGameplayTagContainer BlockAbilitiesWithTag;
	EGameplayAbilityInstancingPolicy::Type InstancingPolicy =
		EGameplayAbilityInstancingPolicy::InstancedPerExecution;
	EGameplayAbilityNetExecutionPolicy::Type NetExecutionPolicy = {};
	// Vaei/PushPawn sets it.
	bool bRetriggerInstancedAbility = false;

private:
	friend UAbilitySystemComponent;

	FDoubleDefaults Defaults;
	FGameplayAbilitySpecHandle Spec;
	const FGameplayAbilityActorInfo* Info = nullptr;
	bool bBlocking = false;
	/** Names an activation on both machines, as a prediction key does. */
	int32 DoubleRun = 0;
};
