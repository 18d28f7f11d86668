#pragma once

#include "GameFramework/Actor.h"

class APlayerController;
class FTimerManager;
struct FCollisionQueryParams;
struct FHitResult;

// Unconfirmed.
struct FURL
{
};

class ENGINE_API UWorld : public UObject
{
	DOUBLE_CLASS(UWorld, UObject, "")
	UWorld();
	~UWorld() override;

	// PB: PBPlayerCharacter.cpp. API: UGameplayStatics::GetTimeSeconds has the type.
	double GetTimeSeconds() const { return DoubleTime; }
	// Unconfirmed: public games call it, for a time that pauses and does not dilate.
	double GetAudioTimeSeconds() const { return DoubleRealTime; }
	// Predicted: ProneMovement.cpp.
	FTimerManager& GetTimerManager() const { return *Timers; }
	// API: UWorld::DestroyWorld.
	void DestroyWorld(bool) { *bDoubleAlive = false; }

	// API newest: Tick.
	void Tick(ELevelTick TickType, float DeltaSeconds);
	// ALS: AlsCharacterMovementComponent.cpp.
	bool LineTraceSingleByChannel(FHitResult& OutHit, const FVector& Start, const FVector& End,
		ECollisionChannel TraceChannel, const FCollisionQueryParams& Params) const;

	// Unconfirmed. Only the automation tests use these.
	static UWorld* CreateWorld(EWorldType::Type, bool)
	{
		UWorld* Empty = NewObject<UWorld>();
		Empty->DoubleLedge = -1e9;
		return Empty;
	}
	void InitializeActorsForPlay(const FURL&) {}
	template <class T> T* SpawnActor() { return NewObject<T>(this); }

	/** Starts a frame. */
	void DoubleAdvance(float DeltaTime);
	/** Ticks the controllers and the components, and then the timers. */
	void DoubleRunFrame(float DeltaTime);

	double DoubleTime = 0, DoubleRealTime = 0;
	/** A frame's time is given with this applied. */
	double DoubleDilation = 1;
	/** The level: a floor at height 0, as far as this X. */
	double DoubleLedge = 1e9;
	/** A plane that blocks the visibility channel and stops nobody. There is none while it is 0. */
	FVector DoubleWallNormal, DoubleWallPoint;

private:
	std::unique_ptr<FTimerManager> Timers;
};
