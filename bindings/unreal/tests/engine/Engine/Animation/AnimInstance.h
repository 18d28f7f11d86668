#pragma once

#include "UObject/Object.h"

class UAnimMontage;
class UAnimNotifyState;
class USkeletalMeshComponent;

class ENGINE_API UAnimInstance : public UObject
{
	DOUBLE_CLASS(UAnimInstance, UObject, "")

	// Python API: OnMontageBlendingOutStartedMCDelegate and OnMontageEndedMCDelegate, which comes
	// once the montage has no weight. Unconfirmed: the members' names.
	TDoubleDynamicDelegate<UAnimMontage*, bool> OnMontageBlendingOut, OnMontageEnded;

	// API newest: Montage_IsActive. The page of IsSlotActive says that one which blends out is not.
	bool Montage_IsActive(const UAnimMontage* Montage) const { return FindActive(Montage); }
	// GASShooter: GSAbilitySystemComponent.cpp.
	float Montage_GetPosition(const UAnimMontage* Montage) const;

	/** Interrupts the montage that is playing, and starts Montage unless that is null. */
	void DoublePlay(UAnimMontage* Montage, float Position = 0);
	void DoubleTick(USkeletalMeshComponent* Mesh, float DeltaTime);

private:
	struct FPlaying
	{
		UAnimMontage* Montage;
		int32 Id;
		float Position;
		/** Below 0 until it is interrupted. */
		float BlendLeft = -1;
	};

	struct FRunning
	{
		bool operator==(const FRunning&) const = default;

		UAnimNotifyState* Notify;
		UAnimMontage* Montage;
		int32 Id;
	};

	const FPlaying* FindActive(const UAnimMontage* Montage) const;

	TArray<FPlaying> Playing;
	TArray<FRunning> Running;
	TArray<UAnimMontage*> Interrupted;
	int32 LastId = 0;
};
