"""Playing on from a position, with moves as a person types them."""


def names(state):
    return {state.game.move_name(move) for move in state.moves()}


def after(state, *names):
    for name in names:
        move = state.game.parse_move(name)
        assert state.allows(move)
        state.play(move)
    return state
