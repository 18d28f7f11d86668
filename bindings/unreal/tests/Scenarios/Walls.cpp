// Finding walls, and jumping from them.

#include "Jumper.h"

/** In a long fall, with a wall `Gap` from the capsule whose normal has this heading. */
struct FClimber : FJumper
{
	explicit FClimber(double Gap = 5, double Heading = 180)
	{
		Drop(300);
		WallJump->bEnabled = true;
		const double Angle = FMath::DegreesToRadians(Heading);
		World->DoubleWallNormal = {std::cos(Angle), std::sin(Angle), 0};
		World->DoubleWallPoint = World->DoubleWallNormal * -(34 + Gap);
	}

	void TapAndRun()
	{
		Tap();
		Run(3);
	}
};

SCENARIO(a_wall_is_found_within_its_reach_from_every_side)
{
	for (double Heading = 0; Heading < 360; Heading += 7.5)
	{
		FClimber Within(9.9, Heading), Beyond(10.1, Heading);
		Within.TapAndRun();
		Beyond.TapAndRun();
		EXPECT(Within.Made({Wall}) && Beyond.Made({}));
		EXPECT(
			FVector::DotProduct(Within.Movement->Velocity, Within.World->DoubleWallNormal) > 399);
		UObject::DoubleCollectAll();
	}
}

SCENARIO(a_slope_or_another_channel_is_no_wall_and_the_game_can_find_its_own)
{
	FClimber OnSlope, OnChannel;
	OnSlope.World->DoubleWallNormal = {-0.8, 0, 0.6};
	OnSlope.World->DoubleWallPoint.Z = OnSlope.Body.Z;
	OnChannel.WallJump->Channel = ECC_Camera;
	OnSlope.TapAndRun();
	OnChannel.TapAndRun();
	EXPECT(OnSlope.Made({}) && OnChannel.Made({}));
	OnChannel.Jump->FindWall = [] { return FVector(NAN, 0, 0); };
	OnChannel.Run();
	OnChannel.Jump->FindWall = [] { return FVector(0, 3, 0); };
	OnChannel.Run();
	EXPECT(OnChannel.Made({Wall}) && Near(OnChannel.Movement->Velocity.Y, 400));
}

EACH_WAY(a_wall_has_its_window_after_it_is_left)
{
	for (const int32 Late : {6, 7})
	{
		FClimber Player;
		Player.Run();
		Player.World->DoubleWallNormal = {};
		Player.Run(Late - 1);
		Player.Tap();
		Player.Run(30);
		EXPECT(Late == 6 ? Player.Made({Wall}) && Near(Player.Movement->Velocity.X, -400)
						 : Player.Lost({EForgiveCause::LateForWall}));
	}
}

EACH_WAY(wall_jumps_can_be_counted_and_a_refused_wall_leaves_the_air_jump)
{
	FClimber Counted, Refused;
	Counted.WallJump->Push = 0;
	Counted.WallJump->MaxCount = 2;
	Counted.Body = {0, 1, 0, MOVE_Walking};
	for (int32 Press = 0; Press < 4; ++Press)
	{
		Counted.TapAndRun();
	}
	Counted.Run(30);
	EXPECT(Counted.Made({Ground, Wall, Wall}) && Counted.Lost({EForgiveCause::NoJumpsLeft}));
	Refused.Character->JumpMaxCount = 2;
	Refused.Jump->JumpCondition = [](EForgiveJumpSource From) { return From != Wall; };
	Refused.TapAndRun();
	EXPECT(Refused.Made({Air}));
}

EACH_WAY(a_character_that_spawns_beside_a_wall_has_its_counted_jumps)
{
	FClimber Player;
	Player.WallJump->MaxCount = 1;
	Player.TapAndRun();
	EXPECT(Player.Made({Wall}));
}

EACH_WAY(walls_follow_the_characters_gravity)
{
	// Each wall is square to its gravity, and the first would be a ceiling to the world.
	for (const auto& [Gravity, Normal] :
		{std::pair<FVector, FVector>{{0.8, 0, -0.6}, {-0.6, 0, -0.8}}, {{0, 0, 1}, {0, 1, 0}},
			{{0, 1, 0}, {-1, 0, 0}}})
	{
		FClimber Player, OnFloor;
		for (FClimber* Each : {&Player, &OnFloor})
		{
			Each->Movement->DoubleGravity = Gravity;
			Each->World->DoubleWallNormal = Each == &Player ? Normal : Gravity * -1;
			Each->World->DoubleWallPoint =
				Each->Character->GetActorLocation() + Each->World->DoubleWallNormal * -39;
			Each->TapAndRun();
		}
		EXPECT(OnFloor.Made({}) && Player.Made({Wall}) &&
			Near(FVector::DotProduct(Player.Jumps[0].WallNormal, Normal), 1));
	}
}
