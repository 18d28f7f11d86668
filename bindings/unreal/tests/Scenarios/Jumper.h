#pragma once

#include "Engine/LocalPlayer.h"
#include "EnhancedInputSubsystems.h"
#include "ForgiveCharacter.h"
#include "ForgiveJumpComponent.h"
#include "ForgiveMovementComponent.h"
#include "GameFramework/PlayerController.h"
#include "Hero.h"
#include "InputAction.h"
#include "Scenario.h"

/** A way to get the jump, and to press it. */
struct FWay
{
	const TCHAR* Name;
	enum
	{
		Character,
		Swapped,
		Added,
		Embedded
	} Kind;
	/** Whether the game calls the character's Jump, and not PressJump. */
	bool bCallsJump;

	/** The engine's own Jump shows no tap that is over before the move. */
	bool ReadsFlag() const { return bCallsJump && Kind != Character; }
	bool Predicts() const { return Kind != Added; }
};

const FWay Ways[] = {
	{TEXT("ForgiveCharacter"), FWay::Character, true},
	{TEXT("movement component, PressJump"), FWay::Swapped, false},
	{TEXT("movement component, Jump"), FWay::Swapped, true},
	{TEXT("added component, PressJump"), FWay::Added, false},
	{TEXT("added component, Jump"), FWay::Added, true},
	{TEXT("embedded"), FWay::Embedded, false},
};
inline const FWay* GWay = Ways;

/** A scenario that runs once for each way that `Filter` is true of. */
#define SOME_WAYS(Title, Filter) \
	static void Title##_one_way(); \
	SCENARIO(Title) \
	{ \
		for (GWay = Ways; GWay != std::end(Ways); ++GWay) \
		{ \
			const FContext WayContext(GWay->Name); \
			(Filter) ? Title##_one_way() : void(); \
			UObject::DoubleCollectAll(); \
		} \
		GWay = Ways; \
	} \
	static void Title##_one_way()
#define EACH_WAY(Name) SOME_WAYS(Name, true)
#define PREDICTED_WAYS(Name) SOME_WAYS(Name, GWay->Predicts())

template <class CharacterClass, class MovementClass> ACharacter* SpawnWith(UWorld* World)
{
	ACharacter* Character =
		new CharacterClass(FObjectInitializer().SetDefaultSubobjectClass<MovementClass>(
			ACharacter::CharacterMovementComponentName));
	Character->DoubleOuter = World;
	return Character;
}

/** A player's character that has the jump in the current way, and what it has announced. */
struct FJumper
{
	explicit FJumper(int32 Rate = 60, ACharacter* Given = nullptr)
		: Character(Given ? Given : Spawn(NewObject<UWorld>())), World(Character->GetWorld()),
		  Movement(Character->GetCharacterMovement()), Body(Movement->DoubleBody),
		  Jump(FForgiveJump::Find(Character)), DeltaTime(1.0f / static_cast<float>(Rate))
	{
		const auto Made = [this](const FForgiveJumpResult& Result) { Jumps.push_back(Result); };
		const auto Lost = [this](const FForgiveWhy& Why) { Losses.push_back(Why); };
		Use(
			[&](auto& Host)
			{
				BufferWindow = &Host.BufferWindow;
				CoyoteWindow = &Host.CoyoteWindow;
				WallJump = &Host.WallJump;
				if constexpr (requires { Host.BeginPlay(); })
				{
					Host.OnJumpConsumed.DoubleListen(Made);
					Host.OnJumpLost.DoubleListen(Lost);
				}
				else
				{
					Host.OnJumpConsumed = Made;
					Host.OnJumpLost = Lost;
				}
			});
		Controller->DoublePlayer = NewObject<ULocalPlayer>();
		Controller->DoublePlayer->DoubleSubsystem = Subsystem;
		Controller->SetAsLocalPlayerController();
		Character->DispatchBeginPlay();
		Controller->Possess(Character);
	}

	static ACharacter* Spawn(UWorld* In)
	{
		switch (GWay->Kind)
		{
		case FWay::Character:
			return In->SpawnActor<AForgiveCharacter>();
		case FWay::Swapped:
			return SpawnWith<ACharacter, UForgiveMovementComponent>(In);
		case FWay::Embedded:
			return In->SpawnActor<AHero>();
		default:
			ACharacter* Plain = GWay->bCallsJump ? In->SpawnActor<ACharacter>()
												 : In->SpawnActor<AAlsShapedCharacter>();
			Plain->CreateDefaultSubobject<UForgiveJumpComponent>(TEXT("Jump"));
			return Plain;
		}
	}

	/** Calls `Call` with what the game would use: one of the two components, or the struct. */
	template <class F> void Use(F Call)
	{
		auto* Swapped = Cast<UForgiveMovementComponent>(Movement);
		auto* Added = Character->FindComponentByClass<UForgiveJumpComponent>();
		Swapped ? Call(*Swapped) : Added ? Call(*Added) : Call(*Jump);
	}

	/** Ends this frame and starts the next, `Frames` times. */
	void Run(int32 Frames = 1)
	{
		for (int32 Frame = 0; Frame < Frames; ++Frame)
		{
			World->DoubleRunFrame(DeltaTime);
			AfterFrame();
			World->DoubleAdvance(DeltaTime);
		}
	}

	void AfterFrame() { std::exchange(bTapping, false) ? Release() : void(); }

	void Press()
	{
		GWay->bCallsJump ? Character->Jump() : Use([](auto& Host) { Host.PressJump(); });
	}

	void Release()
	{
		GWay->bCallsJump ? Character->StopJumping() : Use([](auto& Host) { Host.ReleaseJump(); });
	}

	/** The shortest press that the way can see. */
	void Tap()
	{
		Press();
		GWay->ReadsFlag() ? void(bTapping = true) : Release();
	}

	/** Puts the character in a fall that lands during its `Moves`th move, with no coyote time. */
	void Drop(int32 Moves)
	{
		*CoyoteWindow = 0;
		const double Time = (Moves - 0.5) * DeltaTime;
		Body = {Body.X, 490 * Time * Time, 0, MOVE_Falling};
	}

	/** Makes the next move the last that starts on the ground. */
	void RemoveFloor() { World->DoubleLedge = -1e9; }

	bool Made(std::vector<EForgiveJumpSource> Sources) const
	{
		return std::ranges::equal(Jumps, Sources, {}, &FForgiveJumpResult::Source);
	}

	bool Lost(std::vector<EForgiveCause> Causes) const
	{
		return std::ranges::equal(Losses, Causes, {}, &FForgiveWhy::Cause);
	}

	ACharacter* Character;
	UWorld* World;
	UCharacterMovementComponent* Movement;
	FDoubleBody& Body;
	FForgiveJump* Jump;
	float DeltaTime;
	APlayerController* Controller = World->SpawnActor<APlayerController>();
	UEnhancedInputLocalPlayerSubsystem* Subsystem = NewObject<UEnhancedInputLocalPlayerSubsystem>();
	float *BufferWindow = nullptr, *CoyoteWindow = nullptr;
	FForgiveWallJumpConfig* WallJump = nullptr;
	bool bTapping = false;
	std::vector<FForgiveJumpResult> Jumps;
	std::vector<FForgiveWhy> Losses;
};

constexpr EForgiveJumpSource Ground = EForgiveJumpSource::Ground;
constexpr EForgiveJumpSource Coyote = EForgiveJumpSource::Coyote;
constexpr EForgiveJumpSource Air = EForgiveJumpSource::Air;
constexpr EForgiveJumpSource Wall = EForgiveJumpSource::Wall;
