// Wrong set-up of the jump gets one line that names the actor and the fix.

#include "Link.h"

static bool LoggedOnly(const TCHAR* Text)
{
	return GDoubleLog.size() == 1 && GDoubleLog[0].find(L": Object ") != std::wstring::npos &&
		Logged(Text);
}

SCENARIO(an_unrelated_movement_class_is_refused_or_leaves_the_stock_jump)
{
	UWorld* World = NewObject<UWorld>();
	ACharacter* Character = SpawnWith<AForgiveCharacter, UAlsShapedMovement>(World);
	Character->DispatchBeginPlay();
	const bool bRefused = DoubleHolds("UnrelatedClassIsRefused");
	EXPECT(bRefused ? Logged(TEXT("The engine refuses")) : LoggedOnly(TEXT("has the stock jump")));
	EXPECT((Cast<AForgiveCharacter>(Character)->GetForgiveMovement() != nullptr) == bRefused);
	Character->Jump();
	World->Tick(LEVELTICK_All, 0.01f);
	EXPECT(Character->JumpCurrentCount == 1);
}

SCENARIO(a_component_in_the_wrong_place_says_where_it_belongs)
{
	UWorld* World = NewObject<UWorld>();
	const auto Add = [&]<class T>(AActor* Actor, T*, const TCHAR* Advice)
	{
		T* Component = Actor->CreateDefaultSubobject<T>(TEXT("Jump"));
		Actor->DispatchBeginPlay();
		Component->PressJump();
		Component->RevokeCoyote();
		EXPECT(LoggedOnly(Advice) && Component->GetStats().Requested == 0);
		return Component;
	};
	UForgiveJumpComponent* Added = nullptr;
	Add(World->SpawnActor<APawn>(), Added, TEXT("put it on a character"));
	Add(World->SpawnActor<AForgiveCharacter>(), Added, TEXT("has the jump already"));
	World->Tick(LEVELTICK_All, 0.01f);
	UForgiveMovementComponent* Movement = nullptr;
	EXPECT(!Add(World->SpawnActor<APawn>(), Movement, TEXT("own Character Movement"))
				->CanRequestJump());
}

/** The guide's class, with one of its overrides undone. */
template <int32 Forgotten> struct TForgetful : UHeroMovement
{
	using Plain = UAlsShapedMovement;

	FNetworkPredictionData_Client* GetPredictionData_Client() const override
	{
		return Forgotten == 0 ? Plain::GetPredictionData_Client()
							  : UHeroMovement::GetPredictionData_Client();
	}
	void ControlledCharacterMove(const FVector& Input, float Time) override
	{
		Forgotten == 1 ? Plain::ControlledCharacterMove(Input, Time)
					   : UHeroMovement::ControlledCharacterMove(Input, Time);
	}
	void PerformMovement(float Time) override
	{
		Forgotten == 2 ? Plain::PerformMovement(Time) : UHeroMovement::PerformMovement(Time);
	}
	void UpdateFromCompressedFlags(uint8 Flags) override
	{
		Forgotten == 3 ? Plain::UpdateFromCompressedFlags(Flags)
					   : UHeroMovement::UpdateFromCompressedFlags(Flags);
	}
};

template <int32 Forgotten> static void ExpectComplaint(const TCHAR* Advice)
{
	FJumper Player(60, SpawnWith<AHero, TForgetful<Forgotten>>(NewObject<UWorld>()));
	Player.Character->bDoubleAuthority = Forgotten != 0;
	Player.Tap();
	Player.Run(700);
	Player.Movement->DoubleServerReceive({1, 0, {}});
	EXPECT(LoggedOnly(Advice));
}

SOME_WAYS(a_games_own_class_is_told_what_it_does_not_pass_on, GWay->Kind == FWay::Embedded)
{
	ExpectComplaint<0>(TEXT("must be a TForgiveSavedMove"));
	ExpectComplaint<1>(TEXT("ControlledCharacterMove"));
	ExpectComplaint<2>(TEXT("PerformMovement"));
	ExpectComplaint<3>(TEXT("UpdateFromCompressedFlags"));
}

SOME_WAYS(a_removed_component_leaves_no_press_for_the_stock_jump, GWay->Kind == FWay::Added)
{
	FJumper Player;
	Player.Drop(2);
	Player.Press();
	Player.Run(2);
	Player.Character->FindComponentByClass<UForgiveJumpComponent>()->EndPlay(
		EEndPlayReason::Destroyed);
	Player.Run(2);
	EXPECT(Player.Body.Mode == MOVE_Walking);
}
