#include "Engine/World.h"

#include "Engine/Engine.h"
#include "Engine/HitResult.h"
#include "GameFramework/CharacterMovementComponent.h"
#include "GameFramework/HUD.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "TimerManager.h"

static UEngine GTheEngine;
UEngine* GEngine = &GTheEngine;
decltype(AHUD::OnShowDebugInfo) AHUD::OnShowDebugInfo;

UWorld::UWorld() : Timers(std::make_unique<FTimerManager>())
{
	DoubleWorld = this;
}

UWorld::~UWorld() = default;

void UWorld::DoubleAdvance(float DeltaTime)
{
	DoubleTime += DeltaTime;
	DoubleRealTime += DeltaTime / DoubleDilation;
	Timers->DoubleNow += DeltaTime;
}

void UWorld::Tick(ELevelTick, float DeltaSeconds)
{
	DoubleAdvance(DeltaSeconds);
	DoubleRunFrame(DeltaSeconds);
}

// Guide: Actor Ticking. Only groups and prerequisites give an order.
void UWorld::DoubleRunFrame(float DeltaTime)
{
	std::vector<TWeakObjectPtr<UObject>> Left;
	for (UObject* Object : DoubleAll())
	{
		const UActorComponent* Component = Cast<UActorComponent>(Object);
		if (Object->GetWorld() == this &&
			(Component ? Component->PrimaryComponentTick.bCanEverTick && Component->HasBegunPlay()
					   : Cast<AController>(Object) != nullptr))
		{
			Left.emplace_back(Object);
		}
	}
	if (DoubleHolds("NewerTicksFirst"))
	{
		std::ranges::reverse(Left);
	}
	std::stable_partition(Left.begin(), Left.end(),
		[](const TWeakObjectPtr<UObject>& Object)
		{
			const UActorComponent* Component = Cast<UActorComponent>(Object.Get());
			return !Component || Component->PrimaryComponentTick.TickGroup == TG_PrePhysics;
		});
	const std::function<void(TWeakObjectPtr<UObject>)> Run = [&](TWeakObjectPtr<UObject> Object)
	{
		if (std::erase(Left, Object) == 0 || !Object.IsValid())
		{
			return;
		}
		UActorComponent* Component = Cast<UActorComponent>(Object.Get());
		if (!Component)
		{
			Cast<AController>(Object.Get())->DoubleOnTick();
			return;
		}
		// The latest goes first, so that nothing passes by the order in which it was set up.
		const TArray After = Component->DoubleAfter;
		for (int32 Index = After.Num() - 1; Index >= 0; --Index)
		{
			Run(After[Index]);
		}
		if (Object.IsValid() && Component->bDoubleTicks)
		{
			Component->TickComponent(
				DeltaTime * Component->GetOwner()->CustomTimeDilation, LEVELTICK_All, nullptr);
		}
	};
	while (!Left.empty())
	{
		Run(Left.front());
	}
	Timers->DoubleTick();
}

bool UWorld::LineTraceSingleByChannel(FHitResult& OutHit, const FVector& Start, const FVector& End,
	ECollisionChannel TraceChannel, const FCollisionQueryParams&) const
{
	const auto Gap = [&](const FVector& Point)
	{ return FVector::DotProduct(Point + DoubleWallPoint * -1, DoubleWallNormal); };
	if (TraceChannel != ECC_Visibility || Gap(Start) <= 0 || Gap(End) > 0)
	{
		return false;
	}
	OutHit = {static_cast<float>(Gap(Start) / (Gap(Start) - Gap(End))), DoubleWallNormal};
	return true;
}

FTimerHandle FTimerManager::Add(UObject* Object, std::function<void()> Call, float Delay)
{
	const UActorComponent* Component = Cast<UActorComponent>(Object);
	if (Delay == 0 && !DoubleHolds("NextTickIsThisFrame"))
	{
		Delay = 1e-6f;
	}
	else if (Delay > 0 && Component && !DoubleHolds("TimersIgnoreDilation"))
	{
		Delay /= Component->GetOwner()->CustomTimeDilation;
	}
	Timers.Add({++LastId, DoubleNow + Delay, Object, Call});
	return {LastId};
}

void FTimerManager::ClearTimer(FTimerHandle& InHandle)
{
	Timers.RemoveAll([&](const FTimer& Timer) { return Timer.Id == InHandle.DoubleId; });
	InHandle = {};
}

void FTimerManager::DoubleTick()
{
	for (const FTimer& Timer : TArray<FTimer>(Timers))
	{
		const auto IsThis = [&](const FTimer& Other) { return Other.Id == Timer.Id; };
		if (Timer.Due <= DoubleNow && Timers.RemoveAll(IsThis) > 0 && Timer.Object.IsValid())
		{
			++DoubleFired;
			Timer.Call();
		}
	}
}

AActor* UActorComponent::GetOwner() const
{
	return Cast<AActor>(DoubleOuter);
}

void UActorComponent::RegisterComponent()
{
	GetOwner()->DoubleComponents.Add(this);
}

void UActorComponent::AddTickPrerequisiteActor(AActor* Other)
{
	DoubleAfter.AddUnique(Other);
}

void UActorComponent::RemoveTickPrerequisiteActor(AActor* Other)
{
	DoubleAfter.RemoveAll([=](const auto& Object) { return Object.Get() == Other; });
}

void AActor::DispatchBeginPlay()
{
	BeginPlay();
}

void AActor::BeginPlay()
{
	for (UActorComponent* Component : DoubleComponents)
	{
		Component->BeginPlay();
	}
}

void AActor::Destroy()
{
	for (UActorComponent* Component : DoubleComponents)
	{
		if (Component->HasBegunPlay())
		{
			Component->EndPlay(EEndPlayReason::Destroyed);
		}
		*Component->bDoubleAlive = false;
	}
	*bDoubleAlive = false;
}

void APawn::NotifyControllerChanged()
{
	ReceiveControllerChangedDelegate.Broadcast(this, PreviousController, Controller);
	PreviousController = Controller;
}

bool APawn::IsPlayerControlled() const
{
	return Cast<APlayerController>(Controller) != nullptr;
}

bool APawn::IsLocallyControlled() const
{
	return Controller && Controller->bDoubleLocal;
}

void AController::Possess(APawn* InPawn)
{
	InPawn->DoublePossess(this, nullptr);
}

void APawn::DoublePossess(AController* NewController, UInputComponent* NewInput)
{
	Controller = NewController;
	InputComponent = nullptr;
	NotifyControllerChanged();
	if (Controller)
	{
		// Assumed: movement ticks after the controller.
		if (UActorComponent* Movement = FindComponentByClass<UCharacterMovementComponent>())
		{
			Movement->AddTickPrerequisiteActor(Controller);
		}
		InputComponent = NewInput && DoubleHolds("InputExistsAtRestart") ? NewInput : nullptr;
		ReceiveRestartedDelegate.Broadcast(this);
		InputComponent = NewInput;
	}
}
