//! Each way in which a tracker refuses.

use crate::brief;
use forgive::Cause::*;
use forgive::*;

/// Asks at 10, after the contact at 0 and then `before`.
fn refusal(before: impl Fn(&mut Coyote) -> Result<()>) -> Option<(Cause, Time)> {
    let mut coyote = Coyote::new(CoyoteConfig::new(60)).unwrap();
    coyote.set_grounded(true, 0).unwrap();
    before(&mut coyote).unwrap();
    let is_allowed = coyote.try_consume(10).unwrap().is_some();
    coyote.peek(50).unwrap();
    assert_eq!(is_allowed, coyote.explain().is_none());
    brief(coyote.explain())
}

#[test]
fn each_refusal_has_its_cause() {
    assert_eq!(refusal(|it| it.on_left_ground(4)), None);
    assert_eq!(refusal(|it| it.on_left_ground(1)), Some((LateForGround, 3)));
    assert_eq!(refusal(|it| it.freeze_until(11, 9)), Some((Frozen, 0)));
    assert_eq!(refusal(|it| it.revoke(8)), Some((Revoked, 0)));
    assert_eq!(
        refusal(|it| it.try_consume(8).map(drop)),
        Some((Airborne, 0))
    );
    let lagging = |it: &mut Coyote| it.try_consume(8).and_then(|_| it.set_grounded(true, 10));
    assert_eq!(refusal(lagging), Some((TakeoffGuard, 0)));
}
