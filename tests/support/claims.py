"""Replays what a sentence of the coach claims, from its words alone and by public names alone."""

import re
from collections import Counter

from chess_ai import analyse
from chess_rules import Game
from support.motif_claims import LETTERS, PIECE, VALUES, check_motif, exchanged, motif_in
from support.plan_claims import check_plan

NUMBERS = {"a": 1, "two": 2, "three": 3, "four": 4}

ACTION = (
    rf"(?i:castle \w+side|(?:take {PIECE} with {PIECE}|move {PIECE} to [a-h][1-8])"
    r"(?:, making a \w+)?)"
)
SAN = r"(?:O-O(?:-O)?|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](?:=[QRBN])?)[+#]?"
LINE = rf"(?:[Aa]fter|as in|by|The moves) ({SAN}(?: {SAN})*)(?=[.,]| lead | remove )"
COUNT = r"(?:a|two|three|four) (?:pawn|knight|bishop|rook|queen)s?"
SPOILS = rf"(?:lose|win,?|won|winning)(?: back)? ({COUNT}(?:(?:,| and| for) {COUNT})*)"
# Sentences that give advice or the engine's opinion, in which there is nothing to replay.
OPINIONS = (
    "A pawn in the centre|Knights and bishops should|That shelters the king|It is the most useful|"
    "The pawn on .. takes the centre|The \\w+ on .. has come into play|After castling|"
    "The queen is easy to chase|You (are still|were) better|Now \\w+ is |That gives away|"
    "That makes (a difficult|the game)|Checkmate cannot be avoided|Before you capture|"
    "That is the wrong way|Something was more urgent"
)


def check_hint(game, found):
    """Gives the kinds of claim that the hint makes, and fails if one of them is false."""
    (order, *purpose), idea = parsed(found)
    assert named_move(game, order) == found.move
    if purpose and "threatens" in purpose[0]:
        assert purpose[0].lower().startswith(game.status.turn.opponent)
        claims = check(passed(game), " ".join(purpose), idea=idea)
        return {f"threatened {claim}" for claim in claims}
    if purpose and check_plan(game, found.move, purpose[0]):
        assert found.theme == "improve"
        return {"plan"}
    claims = set()
    for sentence in purpose or [""]:
        claims |= check(game, sentence, found.move, idea=idea)
    gains = idea or claims & {"material", "recapture"}
    assert (found.theme == "win_material") == bool(gains and found.theme != "mate")
    assert found.theme != "mate" or "mate" in claims
    return claims


def check_review(game, found):
    """The same for the notes on `found.move`, which is played in `game`."""
    claims, after = set(), game.play(found.move)
    said = [sentence for note in found.notes for sentence in parsed(note)[0]]
    actions = [words[0] for each in said if (words := re.search(ACTION, each))]
    assert len(actions) == len(set(actions)), "a move is told twice"
    for note in found.notes:
        sentences, idea = parsed(note)
        # What a move costs, and what else is attacked, belong to the sentence that names it.
        for sentence in re.split(
            r"(?<=\.) (?!You lose|After \S+ .*becomes|.{,20} is attacked)", " ".join(sentences)
        ):
            if claimed := re.match("(The same position|Fifty moves)", sentence):
                reason = "fifty_moves" if claimed[1] == "Fifty moves" else "threefold_repetition"
                at_once = [each.reason for each in after.status.claims if not each.move]
                assert reason in (at_once if "claim" in sentence else [after.status.termination])
                claims.add("draw")
            elif forced := re.search(r"can now force checkmate in (\d+)", sentence):
                assert mates(after.play(found.reply), int(forced[1]) - 1)
                claims.add("mate")
            elif check_plan(game, found.best, sentence):
                claims.add("plan")
            elif side := re.search(r"(White|Black) (can|has no)", sentence):
                assert side[1].lower() == after.status.turn
                # A capture is paid for by what it takes, unless the note sets that aside.
                start = after if "recapture. " in note.message else game
                claims |= check(after, sentence, start=start, idea=idea)
            elif sentence == "You can no longer castle.":
                assert found.move.piece == "k"
                assert game.fen.split()[2] != after.fen.split()[2]
            elif shelter := re.match("The pawn on (..) was sheltering", sentence):
                assert (found.move.piece, found.move.from_square) == ("p", shelter[1])
                assert shelter[1] in game.position.piece_at(king(game)).attacks
            elif sentence.startswith("That ends the game in a draw"):
                assert after.status.result == "1/2-1/2"
            else:
                claims |= check(game, sentence, idea=idea)
                assert not re.search(ACTION, sentence) or named_move(game, sentence) == found.best
    return claims


def parsed(told):
    """The sentences of a hint or note, and apart from them its first motif with that one's."""
    sentences = re.split(r"(?<=\.) ", told.message)
    ideas = [each for each in sentences if motif_in(each)]
    assert len(ideas) == len(told.motifs[:1])
    if not ideas:
        return sentences, None
    sentences.remove(ideas[0])
    if hanging := re.match("T(he .*) (?:is|was) hanging", ideas[0]):
        spelt_out = f"take t{hanging[1]} with"
        sentences = [re.sub("(?i)taken? it with", spelt_out, each) for each in sentences]
    return sentences, (ideas[0], told.motifs[0])


def check(game, sentence, move=None, start=None, idea=None):
    """`sentence` is about a move in `game`: the one that it names, or else `move`.

    `idea` is a motif in that move's line, with its sentence.
    """
    if re.match(OPINIONS, sentence):
        return set()
    if "stalemate" in sentence:
        assert game.status.termination == "stalemate"
        return {"draw"}
    moves = written[1].split() if (written := re.search(LINE, sentence)) else []
    if re.search(ACTION, sentence):
        move = named_move(game, sentence)
    move = move or game.validate(moves[0]).move
    after, claims, side = game.play(move), set(), game.status.turn
    if re.search("threatening checkmate(?! by)", sentence):
        assert any(each.san.endswith("#") for each in passed(after).legal_moves())
        sentence = sentence.replace("threatening checkmate", "")
    if "threatening" in sentence:
        game = start = passed(after)
    else:
        moves = moves or [move.san]
        assert moves[0] == move.san
    end = played(game, moves)

    if idea:
        shown = own[1].split() if (own := re.search(LINE, idea[0])) else [move.san]
        assert shown[0] == move.san
        assert not written or moves[: len(shown)] == shown
        before = played(game, shown[:-1])
        check_motif(before, before.validate(shown[-1]).move, *idea)
        claims.add(idea[1].name)
        if idea[1].name.endswith("_mate"):
            assert mates(after, len(shown) // 2)
            claims.add("mate")
        if not written:
            moves, end = shown, played(game, shown)
    if also := re.search(r"The (\w+) on (..) is attacked too", sentence):
        assert game.position.piece_at(also[2]).piece == LETTERS[also[1]]
        assert game.position.piece_at(also[2]).colour != side
        assert game.position.attackers(also[2], side)
        claims.add("second attack")
    if attacked := re.search(rf"attack(?:ing|s| on) ((?:{PIECE}(?:, | and )?)+)", sentence):
        for name, square in re.findall(PIECE, attacked[1]):
            assert after.position.piece_at(square).piece == LETTERS[name]
            assert after.position.piece_at(square).colour != side
            assert after.position.attackers(square, side)
        claims.add("attack")
    assert after.status.check or not re.search(r"with check\b", sentence)
    if "checkmate" in sentence:
        count = int(number[1]) if (number := re.search(r"in (\d+) move", sentence)) else 1
        assert not written or (end.status.termination == "checkmate" and len(moves) < 2 * count)
        assert mates(game.play(moves[0]), count - 1)
        claims.add("mate")
    if spoils := re.search(SPOILS, sentence):
        # After an idea, the captures that it brings need not be written out.
        ends = sequels(end, 4) if idea and not written else [end]
        assert any(wins(start or game, each, side, spoils[1]) for each in ends)
        claims.add("material")
    if re.search("pawn becomes|promoted a pawn", sentence):
        assert any("=" in san for san in moves[::2])
        assert balance(end, side) - regained(end, side) > balance(game, side)
        claims.add("promotion")
    if re.search("answers the capture|recaptured|better way to recapture", sentence):
        assert game.status.last_move.captured
        assert move.captured_square == game.status.last_move.to_square
        claims.add("recapture")
    if checkers := re.search("answers the check from (.*)", sentence):
        squares = [square for _, square in re.findall(PIECE, checkers[1])]
        assert sorted(squares) == sorted(game.position.attackers(king(game), side.opponent))
        claims.add("check")
    if doubled := re.search(r"leaving (\w+) with doubled pawns", sentence):
        assert doubled[1].lower() == side.opponent
        assert doubled_files(end, side.opponent) - doubled_files(game, side.opponent)
        claims.add("doubled pawns")
    if "only kings and pawns" in sentence:
        assert {each.piece for each in end.position.pieces.values()} <= {"k", "p"}
        claims.add("pawn ending")
    if "repeating moves" in sentence:
        earlier = [played(game, moves[:count]).position.key for count in range(len(moves))]
        assert end.position.key in earlier or end.status.repetitions >= 3
        claims.add("draw")
    if "you can claim a draw" in sentence:
        assert any(not claim.move for claim in end.status.claims)
        claims.add("draw")
    if re.search("is drawn|draws the game", sentence):
        assert end.status.result == "1/2-1/2"
        claims.add("draw")
    assert claims or re.search(ACTION, sentence), "a sentence of an unknown form"
    return claims


def sequels(game, plies, is_forcing=False):
    """The game, and where any one move and then only captures can lead in so many plies."""
    yield game
    if plies and not game.status.over:
        for move in game.legal_moves():
            if move.captured or not is_forcing:
                yield from sequels(game.play(move), plies - 1, is_forcing=True)


def wins(start, end, side, spoils):
    """Whether the line wins exactly those pieces, and most of them cannot be taken back."""
    claimed = Counter()
    for sign, part in zip((1, -1), spoils.split(" for "), strict=False):
        for number, name in re.findall(r"(\w+) (pawn|knight|bishop|rook|queen)", part):
            claimed[LETTERS[name]] += sign * NUMBERS[number]
    lead = surplus(end, side)
    lead.subtract(surplus(start, side))
    worth = sum(VALUES[letter] * count for letter, count in claimed.items())
    return lead == claimed and worth > 0 and 2 * regained(end, side) <= worth


def regained(game, winner):
    """What the other side gets back by captures, leaving out any that walks into a trap."""
    if game.status.over or game.status.turn == winner:
        return 0
    most = 0
    for move in game.legal_moves():
        if move.captured:
            back = VALUES[move.captured] - exchanged(game.play(move), move.to_square)
            if back > most and not is_trap(game, move):
                most = back
    return most


def is_trap(game, move):
    """After `move`, best play mates its side, or takes back at least what it took."""
    side, onward = game.status.turn, game.play(move)
    if onward.status.over:
        return False
    search = analyse(onward, depth=10, max_time_ms=10_000)[0].search
    if search.mate:
        return (search.mate > 0) != (side == "white")
    ends = [played(onward, search.pv[:count]) for count in range(2, len(search.pv) + 1, 2)]
    return any(balance(end, side) <= balance(game, side) for end in ends)


def mates(game, count):
    """Whether the side that has just moved mates within `count` more moves, against any defence."""
    if game.status.over or not count:
        return game.status.termination == "checkmate"
    if count > 1:  # too many lines to try them all
        mate = analyse(game, depth=min(2 * count + 12, 24), max_time_ms=10_000)[0].search.mate
        return bool(mate) and (mate > 0) != (game.status.turn == "white") and abs(mate) <= count
    defences = [game.play(move) for move in game.legal_moves()]
    return all(any(move.san.endswith("#") for move in each.legal_moves()) for each in defences)


def named_move(game, sentence):
    """The one legal move that fits the words."""
    words = re.search(ACTION, sentence)[0].lower()
    (move,) = (move for move in game.legal_moves() if in_words(move) == words)
    return move


def in_words(move):
    names = {letter: name for name, letter in LETTERS.items()}
    if move.castling:
        return "castle queenside" if move.san.startswith("O-O-O") else "castle kingside"
    piece = f"the {names[move.piece]} on {move.from_square}"
    making = f", making a {names[move.promotion]}" if move.promotion else ""
    if move.captured:
        return f"take the {names[move.captured]} on {move.captured_square} with {piece}{making}"
    return f"move {piece} to {move.to_square}{making}"


def played(game, moves):
    for move in moves:
        game = game.play(move)
    return game


def passed(game):
    placement, turn, castling, *_ = game.fen.split()
    return Game(f"{placement} {'w' if turn == 'b' else 'b'} {castling} -", variant=game.variant)


def king(game):
    pieces = game.position.pieces.items()
    return next(at for at, each in pieces if (each.piece, each.colour) == ("k", game.status.turn))


def doubled_files(game, side):
    pieces = game.position.pieces.items()
    files = Counter(at[0] for at, each in pieces if (each.piece, each.colour) == ("p", side))
    return {file for file, count in files.items() if count > 1}


def surplus(game, side):
    placement = game.fen.split()[0]
    placement = placement if side == "white" else placement.swapcase()
    return Counter({each: placement.count(each.upper()) - placement.count(each) for each in VALUES})


def balance(game, side):
    return sum(VALUES[letter] * count for letter, count in surplus(game, side).items())
