"""Playing on from a position of a word game, with moves as a person types them."""


def after(state, *names):
    for name in names:
        move = state.game.parse_move(name)
        assert state.allows(move)
        state.play(move)
    return state
