#pragma once

#include "GameplayTagContainer.h"

class AActor;
class UAbilitySystemComponent;
class UAnimInstance;

// API 5.2, newest: both of these. NonInstanced is left out, as 5.5 deprecates it.
namespace EGameplayAbilityInstancingPolicy
{
enum Type
{
	InstancedPerActor,
	InstancedPerExecution
};
}
namespace EGameplayAbilityNetExecutionPolicy
{
enum Type
{
	LocalPredicted
};
}

// GASDoc: GDGA_CharacterJump.h has these three as parameters.
struct FGameplayAbilitySpecHandle
{
	int32 DoubleIndex = INDEX_NONE;
};
struct FGameplayAbilityActivationInfo
{
};
struct FGameplayEventData
{
};

// API 5.5: AvatarActor and GetAnimInstance. API newest: the other two.
struct FGameplayAbilityActorInfo
{
	TWeakObjectPtr<AActor> AvatarActor;
	TWeakObjectPtr<UAbilitySystemComponent> AbilitySystemComponent;
	GAMEPLAYABILITIES_API UAnimInstance* GetAnimInstance() const;
	GAMEPLAYABILITIES_API bool IsLocallyControlled() const;
};

// API newest: FAbilityEndedData.
struct FAbilityEndedData
{
};
