//! The smallest game, which other people have as a model.

use super::shared;
use crate::scenarios::assert_replays;

#[test]
#[ignore = "needs ../shared"]
fn the_cellar_replays_to_its_transcript() {
    assert_replays(&shared("examples/cellar"));
}
