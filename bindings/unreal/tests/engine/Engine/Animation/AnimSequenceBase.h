#pragma once

#include "UObject/Object.h"

class UAnimNotifyState;

struct FAnimNotifyEvent
{
	// API newest, and 5.5 for the second.
	float GetTriggerTime() const { return DoubleStart; }
	float GetEndTriggerTime() const { return DoubleEnd; }
	// MontagePro: PlayMontageProStatics.cpp.
	TObjectPtr<UAnimNotifyState> NotifyStateClass;

	float DoubleStart = 0, DoubleEnd = 0;
};

// API newest: UAnimSequenceBase::Notifies.
class UAnimSequenceBase : public UObject
{
	DOUBLE_CLASS(UAnimSequenceBase, UObject, "")
	TArray<FAnimNotifyEvent> Notifies;
	// ALS: AlsCharacter_Actions.cpp.
	float GetPlayLength() const { return DoubleLength; }

	float DoubleLength = 1;
};
