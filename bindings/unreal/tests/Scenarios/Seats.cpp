// Each way to get the jump, alone, as a listen server's host and as a predicted client.

#include "Link.h"

EACH_SEAT(an_early_press_jumps_on_landing)
{
	Match.OnAll([](FJumper& Side) { Side.Drop(4); });
	Player.Tap();
	EXPECT(Match.Ends({Ground}) && Near(Player.Jumps[0].Waited, 4 / 60.0) && Player.Lost({}));
}

EACH_SEAT(a_late_press_jumps_wherever_coyote_time_is_promised)
{
	Match.OnAll([](FJumper& Side) { Side.RemoveFloor(); });
	Match.Run(3);
	Player.Tap();
	EXPECT(Match.HasGrace() ? Match.Ends({Coyote}) && Player.Lost({})
							: Match.Ends({}) && Player.Lost({EForgiveCause::LateForGround}));
	EXPECT(Player.Character->JumpMaxCount == 1);
}

EACH_SEAT(the_games_condition_holds_a_press_back_and_is_its_cause)
{
	const auto Root = [](bool bRooted)
	{
		return [=](FJumper& Side)
		{
			FForgiveJumpCondition Condition;
			Condition.DoubleCall = [=](EForgiveJumpSource From)
			{ return !bRooted && From == Ground; };
			Side.Use([&](auto& Host) { Host.SetJumpCondition(Condition); });
		};
	};
	Match.OnAll(Root(true));
	Player.Tap();
	Match.Run(40);
	EXPECT(Player.Lost({EForgiveCause::Blocked}) && Player.Jump->GetStats().NearMissesEarly == 0);
	Player.Tap();
	Match.Run(3);
	Match.OnAll(Root(false));
	EXPECT(Match.Ends({Ground}));
}

EACH_SEAT(a_jump_asked_for_only_if_it_can_be_is_still_forgiven)
{
	Match.OnAll([](FJumper& Side) { Side.Drop(4); });
	bool bCan = false;
	Player.Use([&](auto& Host) { bCan = Host.CanRequestJump(); });
	EXPECT(bCan && !Player.Character->CanJump());
	Player.Tap();
	EXPECT(Match.Ends({Ground}));
	*Player.BufferWindow = 0;
	EXPECT(!Player.Jump->CanRequestJump());
}

static void Stop(FMatch& Match, int32 Frames)
{
	Match.Player().Movement->SetComponentTickEnabled(false);
	Match.Run(Frames);
	Match.Player().Movement->SetComponentTickEnabled(true);
}

EACH_SEAT(a_tap_while_movement_stands_still_is_lost_with_a_cause)
{
	Match.Run();
	Player.Movement->SetComponentTickEnabled(false);
	Match.Run(10);
	Player.Tap();
	Stop(Match, 300);
	EXPECT(Match.Ends({}));
	// Only a component that ticks by itself sees a tap of the engine's own Jump.
	EXPECT(!GWay->Predicts()	? Player.Lost({EForgiveCause::Blocked})
			: GWay->ReadsFlag() ? Player.Lost({})
								: Player.Lost({EForgiveCause::Stale}));
	Player.Tap();
	EXPECT(Match.Ends({Ground}));
}

EACH_SEAT(a_waiting_press_does_not_outlast_a_cutscene)
{
	Match.OnAll([](FJumper& Side) { Side.Drop(4); });
	Player.Tap();
	Match.Run(2);
	Stop(Match, 300);
	EXPECT(Match.Ends({}) && Player.Losses.size() == 1);
}

EACH_SEAT(a_knock_up_that_revokes_leaves_no_coyote_jump)
{
	Match.Run();
	Match.OnAll([](FJumper& Side) { Side.Movement->AddImpulse(FVector(0, 0, 900), true); });
	Match.Run(2);
	Player.Tap();
	EXPECT(Match.Ends({}) && Player.Lost({EForgiveCause::Revoked}));
}

EACH_SEAT(a_launch_leaves_no_coyote_time)
{
	Match.OnAll([](FJumper& Side) { Side.Character->LaunchCharacter({0, 0, 900}, false, true); });
	Match.Run();
	Player.Tap();
	EXPECT(Match.Ends({}) && Player.Body.Z > 300);
}

EACH_SEAT(a_removed_context_clears_the_waiting_press)
{
	UInputAction* Action = NewObject<UInputAction>();
	Match.OnAll(
		[=](FJumper& Side) { Side.Use([=](auto& Host) { Host.JumpInputAction = Action; }); });
	Match.OnAll([](FJumper& Side) { Side.Drop(5); });
	Player.Press();
	Match.Run(2);
	Player.Subsystem->DoubleUnmapped.Add(Action);
	EXPECT(Match.Ends({}) && Player.Jump->GetStats().CancelledByContext == 1);
	// The game can still press an action that has no key.
	Player.Release();
	Match.Run();
	Match.OnAll([](FJumper& Side) { Side.Drop(5); });
	Player.Tap();
	EXPECT(Match.Ends({Ground}) && Player.Lost({EForgiveCause::Cancelled}));
}

EACH_SEAT(hit_stop_by_time_dilation_keeps_the_press)
{
	Match.OnAll([](FJumper& Side) { Side.Drop(4); });
	Player.Tap();
	Match.Run();
	Match.OnAll([](FJumper& Side) { Side.Character->CustomTimeDilation = 0.01f; });
	Match.Run(60);
	Match.OnAll([](FJumper& Side) { Side.Character->CustomTimeDilation = 1; });
	EXPECT(Match.Ends({Ground}));
}

EACH_SEAT(a_wall_jump_pushes_off_and_keeps_the_double_jump)
{
	if (!Match.HasGrace())
	{
		Player.WallJump->bEnabled = true;
		Match.Run(2);
		EXPECT(GDoubleLog.size() == 1 && Logged(TEXT("is a predicted client")));
	}
	Match.OnAll(
		[](FJumper& Side)
		{
			Side.Drop(200);
			Side.Character->JumpMaxCount = 2;
			Side.WallJump->bEnabled = true;
			Side.World->DoubleWallNormal = {-1, 0, 0};
			Side.World->DoubleWallPoint = {40, 0, 0};
		});
	for (int32 Press = 0; Press < 3; ++Press)
	{
		Match.Run(2);
		Player.Tap();
		Match.Run();
	}
	EXPECT(Match.HasGrace() ? Match.Ends({Wall, Air}) && Near(Player.Movement->Velocity.X, -400) &&
				Near(Player.Jumps[0].WallNormal.X, -1)
							: Match.Ends({Air}));
}

EACH_SEAT(a_rising_platform_keeps_coyote_time)
{
	Match.OnAll(
		[](FJumper& Side)
		{
			Side.Movement->DoubleFloorRise = 300;
			Side.RemoveFloor();
		});
	Match.Run(3);
	Player.Tap();
	EXPECT(Match.HasGrace() ? Match.Ends({Coyote}) : Match.Ends({}));
}

EACH_SEAT(a_cleared_press_jumps_on_no_machine)
{
	Match.OnAll([](FJumper& Side) { Side.Drop(5); });
	Player.Tap();
	Match.Run(2);
	Player.Use([](auto& Host) { Host.ClearJump(); });
	EXPECT(Match.Ends({}) && Player.Lost({EForgiveCause::Cancelled}));
}

EACH_SEAT(a_long_frame_with_the_landing_in_it_keeps_the_press)
{
	// A host's frames are those of its guest's link.
	float& DeltaTime = Match.Link ? Match.Link->Client.DeltaTime : Player.DeltaTime;
	for (const int32 Before : {0, 1})
	{
		Match.OnAll([](FJumper& Side) { Side.Drop(3); });
		Player.Tap();
		Match.Run(Before);
		const float Usual = std::exchange(DeltaTime, 0.15f);
		Match.Run();
		DeltaTime = Usual;
		Match.Run(60);
	}
	EXPECT(Match.Ends({Ground, Ground}));
}

EACH_SEAT(a_menu_takes_the_waiting_press_and_the_one_that_closes_it)
{
	const auto Ignore = [&](bool bOn) { Player.Use([=](auto& Host) { Host.SetIgnoring(bOn); }); };
	Match.OnAll([](FJumper& Side) { Side.Drop(5); });
	Player.Tap();
	Match.Run(2);
	Ignore(true);
	Match.Run(10);
	Ignore(false);
	Player.Press();
	Match.Run(10);
	Player.Release();
	EXPECT(Match.Ends({}) && Player.Lost({EForgiveCause::Dropped, EForgiveCause::Dropped}));
	Player.Tap();
	EXPECT(Match.Ends({Ground}));
}
