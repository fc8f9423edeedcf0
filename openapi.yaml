info:
  description: 'Legal moves, game status, reasons for illegal moves, and an AI opponent.


    Apart from live games under `/v1/rooms`, the service keeps nothing. Each request carries its game:

    `start_fen` → `history` → `fen` → `moves`. All of these are optional, and `{}` is a new game.

    Send a reply''s `game` object back as the top level of the next request to go on.


    The schemas give each fixed word, such as `chess960`, in lower case. The service also forgives

    capitals and spaces around it.


    Later releases may add members to replies, and values of `code`, `termination` and `theme`.

    '
  license:
    name: MIT
    identifier: MIT
  title: chess-service
  version: '1'
servers:
- url: .
security:
- {}
- apiKey: []
paths:
  /v1/legal-moves:
    post:
      operationId: legal_moves
      tags:
      - rules
      summary: List the legal moves
      description: Gives the game, its status, every legal move, and `dests` for a board widget.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LegalMovesRequest'
            example:
              moves:
              - e4
              - e5
              square: g1
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: legal_moves_by_query
      tags:
      - rules
      summary: List the legal moves
      description: Gives the game, its status, every legal move, and `dests` for a board widget.
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: fen
        in: query
        required: false
        description: 'A position. Default: wherever `history` arrives.'
        schema:
          type: string
      - name: history
        in: query
        required: false
        description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
          each earlier ply. It may run past draws that nobody claimed.'
        schema:
          type: string
      - name: start_fen
        in: query
        required: false
        description: 'Where a `history` of moves starts. Default: the standard start.'
        schema:
          type: string
      - name: moves
        in: query
        required: false
        description: Moves to play after `fen`.
        schema:
          type: string
        example: e4,e5
      - name: variant
        in: query
        required: false
        description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
          refuse that.'
        schema:
          $ref: '#/components/schemas/Variant'
      - name: draw_rules
        in: query
        required: false
        description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
          those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
          stalemate end it.'
        schema:
          $ref: '#/components/schemas/DrawRules'
      - name: plies
        in: query
        required: false
        description: Also give each move of the history with its position.
        schema:
          type: boolean
      - name: square
        in: query
        required: false
        description: Keep only the moves of the piece on this square.
        schema:
          type: string
        example: g1
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/status:
    post:
      operationId: status
      tags:
      - rules
      summary: Get the game's status
      description: Whose turn it is, any check, whether and why the game is over, and what can be claimed.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            example:
              moves:
              - f3
              - e5
              - g4
              - Qh4
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatusReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: status_by_query
      tags:
      - rules
      summary: Get the game's status
      description: Whose turn it is, any check, whether and why the game is over, and what can be claimed.
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: fen
        in: query
        required: false
        description: 'A position. Default: wherever `history` arrives.'
        schema:
          type: string
      - name: history
        in: query
        required: false
        description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
          each earlier ply. It may run past draws that nobody claimed.'
        schema:
          type: string
      - name: start_fen
        in: query
        required: false
        description: 'Where a `history` of moves starts. Default: the standard start.'
        schema:
          type: string
      - name: moves
        in: query
        required: false
        description: Moves to play after `fen`.
        schema:
          type: string
        example: f3,e5,g4,Qh4
      - name: variant
        in: query
        required: false
        description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
          refuse that.'
        schema:
          $ref: '#/components/schemas/Variant'
      - name: draw_rules
        in: query
        required: false
        description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
          those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
          stalemate end it.'
        schema:
          $ref: '#/components/schemas/DrawRules'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StatusReply'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/validate:
    post:
      operationId: validate
      tags:
      - rules
      summary: Check a move without playing it
      description: 'The status is 200 either way. An illegal move gets a `reason`: a code, a sentence
        for a

        beginner, and the squares to highlight.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ValidateRequest'
            example:
              fen: 4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1
              move: Nc3
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ValidateReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/move:
    post:
      operationId: move
      tags:
      - rules
      summary: Play a move
      description: Gives the move and the turn after it. An illegal move gets `illegal_move` with its
        `reason`.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MoveRequest'
            example:
              history:
              - e2e4
              - e7e5
              move: Nf3
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/end:
    post:
      operationId: end
      tags:
      - rules
      summary: End the game by resignation, timeout, agreement, claim or adjudication
      description: 'A timeout, and under `fide` a resignation, is a draw if the other side provably cannot
        mate.

        To claim a draw with an announced move, put that move in `moves`; `by` is then its mover.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EndRequest'
            example:
              history:
              - e2e4
              - e7e5
              action: resign
              by: white
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/undo:
    post:
      operationId: undo
      tags:
      - rules
      summary: Take moves back
      description: Gives the turn `count` plies earlier. Any `ending` is dropped.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UndoRequest'
            example:
              history:
              - e2e4
              - e7e5
              - d1h5
              count: 1
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/position:
    post:
      operationId: position
      tags:
      - rules
      summary: Describe the position
      description: 'Gives each piece with what it attacks, what attacks, defends and pins it, each side''s
        material,

        and a key to store the position under. Lists of squares are sorted, and ignore pins.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            example:
              fen: 4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: position_by_query
      tags:
      - rules
      summary: Describe the position
      description: 'Gives each piece with what it attacks, what attacks, defends and pins it, each side''s
        material,

        and a key to store the position under. Lists of squares are sorted, and ignore pins.'
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: fen
        in: query
        required: false
        description: 'A position. Default: wherever `history` arrives.'
        schema:
          type: string
        example: 4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1
      - name: history
        in: query
        required: false
        description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
          each earlier ply. It may run past draws that nobody claimed.'
        schema:
          type: string
      - name: start_fen
        in: query
        required: false
        description: 'Where a `history` of moves starts. Default: the standard start.'
        schema:
          type: string
      - name: moves
        in: query
        required: false
        description: Moves to play after `fen`.
        schema:
          type: string
      - name: variant
        in: query
        required: false
        description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
          refuse that.'
        schema:
          $ref: '#/components/schemas/Variant'
      - name: draw_rules
        in: query
        required: false
        description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
          those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
          stalemate end it.'
        schema:
          $ref: '#/components/schemas/DrawRules'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Position'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/opening:
    post:
      operationId: opening
      tags:
      - openings
      summary: Name the opening
      description: Gives the last named position that the game passed through, by any order of moves.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            example:
              moves:
              - e4
              - e5
              - Nf3
              - Nc6
              - Bb5
              - Nf6
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpeningReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: opening_by_query
      tags:
      - openings
      summary: Name the opening
      description: Gives the last named position that the game passed through, by any order of moves.
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: fen
        in: query
        required: false
        description: 'A position. Default: wherever `history` arrives.'
        schema:
          type: string
      - name: history
        in: query
        required: false
        description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
          each earlier ply. It may run past draws that nobody claimed.'
        schema:
          type: string
      - name: start_fen
        in: query
        required: false
        description: 'Where a `history` of moves starts. Default: the standard start.'
        schema:
          type: string
      - name: moves
        in: query
        required: false
        description: Moves to play after `fen`.
        schema:
          type: string
        example: e4,e5,Nf3,Nc6,Bb5,Nf6
      - name: variant
        in: query
        required: false
        description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
          refuse that.'
        schema:
          $ref: '#/components/schemas/Variant'
      - name: draw_rules
        in: query
        required: false
        description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
          those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
          stalemate end it.'
        schema:
          $ref: '#/components/schemas/DrawRules'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpeningReply'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/batch:
    post:
      operationId: batch
      tags:
      - batch
      summary: Answer up to 100 rules requests at once
      description: 'Each gets the status and body that it would have got alone, and one failure spoils
        no other.

        A long batch is answered entry by entry, as a stream.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              requests:
              - path: /v1/validate
                body:
                  move: e5
              - path: /v1/status
                body:
                  moves:
                  - e4
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/move:
    post:
      operationId: ai_move
      tags:
      - ai
      summary: Have the AI play a move
      description: 'Give its strength as a `level` or as a rating, `elo`. The same game, strength and
        `seed` give

        the same move on any replica of one release, unless `search.truncated` says that `max_time_ms`

        ran out.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AiMoveRequest'
            example:
              moves:
              - e4
              level: 4
              seed: 7
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AiMoveReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/levels:
    get:
      operationId: ai_levels
      tags:
      - ai
      summary: List the AI's levels
      description: Each has a number, a name and a rating.
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of the names. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LevelsReply'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/analysis:
    post:
      operationId: ai_analysis
      tags:
      - ai
      summary: Analyse a position at full strength
      description: 'Gives the best `lines`, searched until `depth`, `nodes` or `max_time_ms` is reached.
        The game''s

        `ending` is ignored. With `Accept: text/event-stream` it sends a `depth` event with the `lines`

        of each depth, and then one `analysis` event, whose data is the reply.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalysisRequest'
            example:
              moves:
              - e4
              - e5
              lines: 2
              depth: 6
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AnalysisReply'
            text/event-stream:
              schema:
                type: string
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/predict:
    post:
      operationId: ai_predict
      tags:
      - ai
      summary: Predict a person's move
      description: 'Gives every legal move with the `probability` that a person of that `rating` plays
        it. It does

        not search. Send the game''s moves where you have them, since people react to the last few.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PredictRequest'
            example:
              moves:
              - e4
              - e5
              rating: 1300
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Prediction'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/endgame:
    post:
      operationId: ai_endgame
      tags:
      - ai
      summary: Give the exact result of an ending
      description: 'For up to four men, gives the outcome of best play from the position and after each
        legal move.

        It has no regard to the fifty-move count or earlier positions.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            example:
              fen: 6k1/8/8/8/8/8/5P2/2K5 w - - 0 1
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndgameReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/hint:
    post:
      operationId: ai_hint
      tags:
      - ai
      summary: Suggest a move
      description: Gives a good move, its theme, and a message that says what it is for.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            example:
              moves:
              - e4
              - e5
              - Nf3
              - Qh4
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/HintReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/review:
    post:
      operationId: ai_review
      tags:
      - ai
      summary: Judge a move
      description: 'Send the game as it stood before the move. Gives a verdict, the best move, the opponent''s
        best

        answer, and notes for a beginner.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            example:
              moves:
              - e4
              - e5
              - Qh5
              - Nc6
              move: Qxe5
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReviewReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/draw-offer:
    post:
      operationId: ai_draw_offer
      tags:
      - ai
      summary: Offer the AI a draw
      description: It accepts when it stands worse, or level late in the game. This does not end the game.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DrawOfferRequest'
            example:
              moves:
              - e4
              - e5
              by: white
              level: 4
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DrawOfferReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/ai/game-review:
    post:
      operationId: ai_game_review
      tags:
      - ai
      summary: Review a whole game
      description: 'Judges each move of a game of up to 600 plies, finished or not, and repeats exactly.
        Its `pgn`

        keeps all that `tags`, `tree` and `comment` hold. With `Accept: text/event-stream` it sends

        `progress` events, whose data has `done` and `total`, and then one `review` event, whose data

        is the reply.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameReviewRequest'
            example:
              moves:
              - f3
              - e5
              - g4
              - Qh4
              tags:
                White: Ann
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameReviewReply'
            text/event-stream:
              schema:
                type: string
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/pgn/import:
    post:
      operationId: pgn_import
      tags:
      - pgn
      summary: Read the games of a PGN file
      description: 'The body is the file itself (at most 5 MiB and 10,000 games), or JSON with its text
        as `pgn`.

        A game that cannot be read gets an `error` with its line, and the others are still read. Beside

        a file, the other members go in the query.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PgnImportRequest'
            example:
              pgn: '[Event "Lesson"]


                1. f3 e5 2. g4 Qh4# 0-1

                '
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: '[Event "Lesson"]


              1. f3 e5 2. g4 Qh4# 0-1

              '
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: encoding
        in: query
        required: false
        description: 'Of a file, such as `windows-1251`. Default: the `charset` of its `Content-Type`.'
        schema:
          type: string
      - name: annotations
        in: query
        required: false
        description: Also give each game's `tree` of comments and variations.
        schema:
          type: boolean
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PgnImportReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_pgn`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/pgn/export:
    post:
      operationId: pgn_export
      tags:
      - pgn
      summary: Write a game as PGN
      description: Uses the standard's export format, with `SetUp`, `FEN` and `Variant` tags where needed.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PgnExportRequest'
            example:
              moves:
              - f3
              - e5
              - g4
              - Qh4
              tags:
                Event: Lesson
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PgnExportReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/links:
    post:
      operationId: create_link
      tags:
      - links
      summary: Make a link to a game
      description: The token holds the whole game, up to 2,000 plies. The service stores nothing.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameRequest'
            example:
              moves:
              - e4
              - e5
              - Nf3
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LinkReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/links/{token}:
    get:
      operationId: open_link
      tags:
      - links
      summary: Open a link
      description: Gives the turn of the game in the token. A damaged token gets `invalid_link`.
      parameters:
      - name: token
        in: path
        required: true
        description: A token from `/v1/links`.
        schema:
          type: string
        example: 1062SvlK42pY0XA
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: plies
        in: query
        required: false
        description: Also give each move of the history with its position.
        schema:
          type: boolean
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Turn'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_link`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/board.svg:
    get:
      operationId: board_picture
      tags:
      - pictures
      summary: Draw the board
      description: 'An SVG picture of the position, with the last move and any check marked. `fen` may
        be a FEN''s

        first field alone.'
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: fen
        in: query
        required: false
        description: 'A position. Default: wherever `history` arrives.'
        schema:
          type: string
      - name: history
        in: query
        required: false
        description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
          each earlier ply. It may run past draws that nobody claimed.'
        schema:
          type: string
      - name: start_fen
        in: query
        required: false
        description: 'Where a `history` of moves starts. Default: the standard start.'
        schema:
          type: string
      - name: moves
        in: query
        required: false
        description: Moves to play after `fen`.
        schema:
          type: string
        example: e4,f6,Qh5
      - name: variant
        in: query
        required: false
        description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
          refuse that.'
        schema:
          $ref: '#/components/schemas/Variant'
      - name: draw_rules
        in: query
        required: false
        description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
          those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
          stalemate end it.'
        schema:
          $ref: '#/components/schemas/DrawRules'
      - name: orientation
        in: query
        required: false
        description: 'The side at the bottom. Default: `white`.'
        schema:
          $ref: '#/components/schemas/Colour'
        example: black
      - name: size
        in: query
        required: false
        description: The width and height, in pixels.
        schema:
          type: integer
          default: 480
          minimum: 64
          maximum: 2048
      - name: arrows
        in: query
        required: false
        description: Up to 64 arrows, such as `e2e4,g1f3`.
        schema:
          type: string
        example: g7g6
      - name: marks
        in: query
        required: false
        description: Up to 64 squares to ring, such as `e4,d5`.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/board.png:
    get:
      operationId: board_png
      tags:
      - pictures
      summary: Draw the board as a PNG
      description: The same picture as `/v1/board.svg`, for chat programs and whatever else cannot show
        SVG.
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: fen
        in: query
        required: false
        description: 'A position. Default: wherever `history` arrives.'
        schema:
          type: string
      - name: history
        in: query
        required: false
        description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
          each earlier ply. It may run past draws that nobody claimed.'
        schema:
          type: string
      - name: start_fen
        in: query
        required: false
        description: 'Where a `history` of moves starts. Default: the standard start.'
        schema:
          type: string
      - name: moves
        in: query
        required: false
        description: Moves to play after `fen`.
        schema:
          type: string
        example: e4,f6,Qh5
      - name: variant
        in: query
        required: false
        description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
          refuse that.'
        schema:
          $ref: '#/components/schemas/Variant'
      - name: draw_rules
        in: query
        required: false
        description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
          those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
          stalemate end it.'
        schema:
          $ref: '#/components/schemas/DrawRules'
      - name: orientation
        in: query
        required: false
        description: 'The side at the bottom. Default: `white`.'
        schema:
          $ref: '#/components/schemas/Colour'
        example: black
      - name: size
        in: query
        required: false
        description: The width and height, in pixels.
        schema:
          type: integer
          default: 480
          minimum: 64
          maximum: 2048
      - name: arrows
        in: query
        required: false
        description: Up to 64 arrows, such as `e2e4,g1f3`.
        schema:
          type: string
        example: g7g6
      - name: marks
        in: query
        required: false
        description: Up to 64 squares to ring, such as `e4,d5`.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            image/png:
              schema:
                type: string
                format: binary
            application/octet-stream:
              schema:
                type: string
                format: binary
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/features:
    get:
      operationId: features
      tags:
      - rooms
      summary: Ask whether rooms are enabled
      description: It never reaches the store, so the answer stays the same during an outage.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Features'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms:
    post:
      operationId: create_room
      tags:
      - rooms
      summary: Create a room
      description: 'A player takes a seat in it, and sends `room.url` to a friend. An organiser sends
        `players`

        instead, and hands each of them one of the `urls`. The game given must not be over.'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CreateRoomRequest'
            example:
              name: Ann
              colour: white
              clock:
                initial_s: 300
                increment_s: 3
      responses:
        '201':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `invalid_fen`, `impossible_position`,
            `history_mismatch`, `illegal_move`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    get:
      operationId: read_rooms
      tags:
      - rooms
      summary: Read many rooms at once
      description: Read many rooms at once.
      parameters:
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: ids
        in: query
        required: false
        description: Up to 100 values of `room.id`, separated by commas.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomsReply'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}/pgn:
    get:
      operationId: room_pgn
      tags:
      - rooms
      summary: Write a room's game as PGN
      description: Write a room's game as PGN.
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomPgnReply'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}/join:
    post:
      operationId: join_room
      tags:
      - rooms
      summary: Take the free seat
      description: With a `seat` that the room already knows, it changes nothing and gives that seat's
        colour.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JoinRoomRequest'
            example:
              name: Bo
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SeatReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `room_full`, `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}/seat:
    post:
      operationId: room_seat
      tags:
      - rooms
      summary: Look a seat up
      description: Gives its colour, and the link that opens it on any device. It never takes a free seat.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoomSeatRequest'
            example:
              seat: paste-the-seat-that-you-were-given
              base_url: https://chess.example.com
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomSeatReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: A problem with the code `wrong_seat`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}:
    get:
      operationId: read_room
      tags:
      - rooms
      summary: Read a room
      description: Read a room.
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: plies
        in: query
        required: false
        description: Also give each move of the history with its position.
        schema:
          type: boolean
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomReply'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}/events:
    get:
      operationId: room_events
      tags:
      - rooms
      summary: Follow a room
      description: 'Server-sent events, one at once and one after each change. An event''s `data` is a
        `Room` and

        its `id` is the room''s `version`. Changes in quick succession may share one event.


        The stream stays open, so follow it with `EventSource` or `curl -N`. The page `/docs` shows

        only its first event.'
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      - name: language
        in: query
        required: false
        description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
          to each move, and is no part of the game. Default: `en`.'
        schema:
          $ref: '#/components/schemas/Language'
      - name: plies
        in: query
        required: false
        description: Also give each move of the history with its position.
        schema:
          type: boolean
      responses:
        '200':
          description: The answer.
          content:
            text/event-stream:
              schema:
                type: string
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}/move:
    post:
      operationId: move_in_room
      tags:
      - rooms
      summary: Play a move in a room
      description: 'With its `version`, it is safe to repeat. With `think_ms`, up to half a second of
        lag is not

        charged to the mover''s clock.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoomMoveRequest'
            example:
              seat: paste-the-seat-that-you-were-given
              move: e4
              ply: 0
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: A problem with the code `wrong_seat`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `stale`, `not_started`, `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `illegal_move`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v1/rooms/{id}/act:
    post:
      operationId: act_in_room
      tags:
      - rooms
      summary: Resign, abort, claim a draw, or make or decline an offer
      description: 'An offer takes effect when the other side makes the same one. It lapses on `decline`,
        or when

        the other side moves. An organiser may `adjudicate`, `abort` or `delete`, which gives the room

        as it last stood. With a `version`, the request is safe to repeat.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RoomActRequest'
            example:
              seat: paste-the-seat-that-you-were-given
              action: offer_draw
      parameters:
      - name: id
        in: path
        required: true
        description: Create a room with `POST /v1/rooms`, and take `room.id` from the reply.
        schema:
          type: string
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RoomReply'
        '400':
          description: A problem with the code `invalid_json`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: A problem with the code `unauthorized`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: A problem with the code `wrong_seat`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: A problem with the code `rooms_disabled`, `not_found`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: A problem with the code `stale`, `not_started`, `game_over`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: A problem with the code `too_large`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: A problem with the code `invalid_request`, `no_claim`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: A problem with the code `busy`.
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /healthz:
    get:
      operationId: health
      tags:
      - probes
      summary: Whether the process is alive
      description: Whether the process is alive.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      operationId: readiness
      tags:
      - probes
      summary: Whether it is ready, and which core and release are loaded
      description: Whether it is ready, and which core and release are loaded.
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
openapi: 3.1.0
components:
  schemas:
    EndingRequest:
      type: object
      properties:
        action:
          description: How the game ends.
          $ref: '#/components/schemas/Action'
        by:
          description: The colour that resigned, ran out of time or claims the draw.
          anyOf:
          - $ref: '#/components/schemas/Colour'
          - $ref: '#/components/schemas/Absent'
        result:
          description: For `adjudicate`.
          anyOf:
          - type: string
            enum:
            - 1-0
            - 0-1
            - 1/2-1/2
          - $ref: '#/components/schemas/Absent'
      required:
      - action
      additionalProperties: false
      if:
        properties:
          action:
            enum:
            - resign
            - timeout
      then:
        required:
        - by
        properties:
          by:
            not:
              $ref: '#/components/schemas/Absent'
          result:
            $ref: '#/components/schemas/Absent'
      else:
        if:
          properties:
            action:
              const: adjudicate
        then:
          required:
          - result
          properties:
            result:
              not:
                $ref: '#/components/schemas/Absent'
        else:
          properties:
            result:
              $ref: '#/components/schemas/Absent'
    LegalMovesRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        plies:
          description: Also give each move of the history with its position.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
        square:
          description: Keep only the moves of the piece on this square.
          anyOf:
          - type: string
            pattern: ^[a-h][1-8]$
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    GameRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    ValidateRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        move:
          description: 'A move in SAN ("Nf3"), in UCI ("g1f3"), or as {"from": "g1", "to": "f3"}.'
          anyOf:
          - type: string
            minLength: 1
          - $ref: '#/components/schemas/MoveSquares'
        by:
          description: The colour that a referee knows to have sent the move.
          anyOf:
          - $ref: '#/components/schemas/Colour'
          - $ref: '#/components/schemas/Absent'
      required:
      - move
      additionalProperties: false
    MoveRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        move:
          description: 'A move in SAN ("Nf3"), in UCI ("g1f3"), or as {"from": "g1", "to": "f3"}.'
          anyOf:
          - type: string
            minLength: 1
          - $ref: '#/components/schemas/MoveSquares'
        by:
          description: The colour that a referee knows to have sent the move.
          anyOf:
          - $ref: '#/components/schemas/Colour'
          - $ref: '#/components/schemas/Absent'
        plies:
          description: Also give each move of the history with its position.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
      required:
      - move
      additionalProperties: false
    EndRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        plies:
          description: Also give each move of the history with its position.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
        action:
          description: How the game ends.
          $ref: '#/components/schemas/Action'
        by:
          description: The colour that resigned, ran out of time or claims the draw.
          anyOf:
          - $ref: '#/components/schemas/Colour'
          - $ref: '#/components/schemas/Absent'
        result:
          description: For `adjudicate`.
          anyOf:
          - type: string
            enum:
            - 1-0
            - 0-1
            - 1/2-1/2
          - $ref: '#/components/schemas/Absent'
      required:
      - action
      additionalProperties: false
      if:
        properties:
          action:
            enum:
            - resign
            - timeout
      then:
        required:
        - by
        properties:
          by:
            not:
              $ref: '#/components/schemas/Absent'
          result:
            $ref: '#/components/schemas/Absent'
      else:
        if:
          properties:
            action:
              const: adjudicate
        then:
          required:
          - result
          properties:
            result:
              not:
                $ref: '#/components/schemas/Absent'
        else:
          properties:
            result:
              $ref: '#/components/schemas/Absent'
    UndoRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        plies:
          description: Also give each move of the history with its position.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
        count:
          description: 'How many plies to take back. Default: `1`.'
          anyOf:
          - type: integer
            default: 1
            minimum: 0
            maximum: 20000
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    BatchRequest:
      type: object
      properties:
        requests:
          description: Requests for any of `/v1/legal-moves`, `/v1/status`, `/v1/validate`, `/v1/move`,
            `/v1/position`, `/v1/opening`.
          anyOf:
          - type: array
            items:
              type: object
              properties:
                path:
                  type: string
                body:
                  anyOf:
                  - type: object
                    additionalProperties: true
                  - $ref: '#/components/schemas/Absent'
              required:
              - path
            maxItems: 100
          - $ref: '#/components/schemas/Absent'
        language:
          description: For each request that has no `language` of its own.
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    AiMoveRequest:
      type: object
      properties:
        level:
          description: 'The AI''s strength. Default: `4`.'
          anyOf:
          - type: integer
            default: 4
            minimum: 1
            maximum: 8
          - $ref: '#/components/schemas/Absent'
        elo:
          description: A rating to play at, in place of `level`.
          anyOf:
          - type: integer
            minimum: 300
            maximum: 3400
          - $ref: '#/components/schemas/Absent'
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        plies:
          description: Also give each move of the history with its position.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
        seed:
          description: 'Repeats an earlier choice. Default: drawn at random.'
          anyOf:
          - type: integer
            minimum: 0
            maximum: 4294967295
          - $ref: '#/components/schemas/Absent'
        max_time_ms:
          description: 'The deadline for the search. Default: `3000`.'
          anyOf:
          - type: integer
            default: 3000
            minimum: 10
            maximum: 10000
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
      if:
        type: object
      then:
        anyOf:
        - properties:
            level:
              $ref: '#/components/schemas/Absent'
        - properties:
            elo:
              $ref: '#/components/schemas/Absent'
    AnalysisRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        lines:
          description: 'How many of the best moves to give. Default: `1`.'
          anyOf:
          - type: integer
            default: 1
            minimum: 1
            maximum: 5
          - $ref: '#/components/schemas/Absent'
        candidates:
          description: 'The only moves to search. Default: all.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        depth:
          description: 'Plies to search. Default: until time is up.'
          anyOf:
          - type: integer
            minimum: 1
            maximum: 64
          - $ref: '#/components/schemas/Absent'
        nodes:
          description: The most positions to visit.
          anyOf:
          - type: integer
            minimum: 1
            maximum: 1000000000
          - $ref: '#/components/schemas/Absent'
        max_time_ms:
          description: 'The deadline for the search. Default: `3000`.'
          anyOf:
          - type: integer
            default: 3000
            minimum: 10
            maximum: 10000
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    PredictRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        rating:
          description: 'The person''s, on Lichess''s scale. Outside 1100 to 1900 it counts as the nearer
            of those. Default: `1500`.'
          anyOf:
          - type: integer
            default: 1500
            minimum: 0
            maximum: 10000
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    ReviewRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        move:
          description: 'A move in SAN ("Nf3"), in UCI ("g1f3"), or as {"from": "g1", "to": "f3"}.'
          anyOf:
          - type: string
            minLength: 1
          - $ref: '#/components/schemas/MoveSquares'
      required:
      - move
      additionalProperties: false
    DrawOfferRequest:
      type: object
      properties:
        level:
          description: 'The AI''s strength. Default: `4`.'
          anyOf:
          - type: integer
            default: 4
            minimum: 1
            maximum: 8
          - $ref: '#/components/schemas/Absent'
        elo:
          description: A rating to play at, in place of `level`.
          anyOf:
          - type: integer
            minimum: 300
            maximum: 3400
          - $ref: '#/components/schemas/Absent'
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        by:
          description: The colour that offers the draw.
          $ref: '#/components/schemas/Colour'
      required:
      - by
      additionalProperties: false
      if:
        type: object
      then:
        anyOf:
        - properties:
            level:
              $ref: '#/components/schemas/Absent'
        - properties:
            elo:
              $ref: '#/components/schemas/Absent'
    GameReviewRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        tags:
          description: PGN tags. `Result`, `SetUp` and `FEN` always come from the game.
          anyOf:
          - type: object
            additionalProperties:
              type: string
              maxLength: 1000000
            propertyNames:
              pattern: ^\S+$
              maxLength: 255
            maxProperties: 1000
          - $ref: '#/components/schemas/Absent'
        tree:
          description: The moves from `fen` with their annotations, in place of `history` and `moves`.
            `ending` applies after the last.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/PgnNode'
            maxItems: 20000
          - $ref: '#/components/schemas/Absent'
        comment:
          description: A comment before the first move.
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        puzzles:
          description: Also give the positions in which one line punishes a mistake.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    PgnImportRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        pgn:
          description: The text of a PGN file.
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        encoding:
          description: 'Of a file, such as `windows-1251`. Default: the `charset` of its `Content-Type`.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        annotations:
          description: Also give each game's `tree` of comments and variations.
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    PgnExportRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        tags:
          description: PGN tags. `Result`, `SetUp` and `FEN` always come from the game.
          anyOf:
          - type: object
            additionalProperties:
              type: string
              maxLength: 1000000
            propertyNames:
              pattern: ^\S+$
              maxLength: 255
            maxProperties: 1000
          - $ref: '#/components/schemas/Absent'
        tree:
          description: The moves from `fen` with their annotations, in place of `history` and `moves`.
            `ending` applies after the last.
          anyOf:
          - type: array
            items:
              $ref: '#/components/schemas/PgnNode'
            maxItems: 20000
          - $ref: '#/components/schemas/Absent'
        comment:
          description: A comment before the first move.
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    ClockRequest:
      type: object
      properties:
        initial_s:
          type: integer
          minimum: 1
          maximum: 10800
          description: Each side's time, in seconds.
        increment_s:
          description: 'The seconds that each move adds. Default: `0`.'
          anyOf:
          - type: integer
            default: 0
            minimum: 0
            maximum: 180
          - $ref: '#/components/schemas/Absent'
      required:
      - initial_s
      additionalProperties: false
    PlayerRequest:
      type: object
      properties:
        name:
          description: The player's name, which everybody in the room sees.
          anyOf:
          - minLength: 1
            maxLength: 40
            type: string
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    PlayersRequest:
      type: object
      properties:
        white:
          description: The player of White.
          $ref: '#/components/schemas/PlayerRequest'
        black:
          description: The player of Black.
          $ref: '#/components/schemas/PlayerRequest'
      required:
      - black
      - white
      additionalProperties: false
    CreateRoomRequest:
      type: object
      properties:
        name:
          description: The player's name, which everybody in the room sees.
          anyOf:
          - minLength: 1
            maxLength: 40
            type: string
          - $ref: '#/components/schemas/Absent'
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        seat:
          description: 'A random secret of your own, so that a repeat gets the same seat. Default: drawn.'
          anyOf:
          - minLength: 22
            maxLength: 256
            type: string
          - $ref: '#/components/schemas/Absent'
        fen:
          description: 'A position. Default: wherever `history` arrives.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        history:
          description: 'What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of
            each earlier ply. It may run past draws that nobody claimed.'
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        start_fen:
          description: 'Where a `history` of moves starts. Default: the standard start.'
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        moves:
          description: Moves to play after `fen`.
          anyOf:
          - type: array
            maxItems: 20000
            items:
              anyOf:
              - type: string
              - $ref: '#/components/schemas/MoveSquares'
          - type: array
            maxItems: 20000
            items:
              type: string
          - type: string
          - $ref: '#/components/schemas/Absent'
        variant:
          description: 'Default: `standard`. Under `free` a side may have no king; the AI, rooms and links
            refuse that.'
          anyOf:
          - $ref: '#/components/schemas/Variant'
          - $ref: '#/components/schemas/Absent'
        draw_rules:
          description: '`automatic` (default): a third repetition or fifty moves ends the game. `fide`:
            those are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and
            stalemate end it.'
          anyOf:
          - $ref: '#/components/schemas/DrawRules'
          - $ref: '#/components/schemas/Absent'
        ending:
          description: How the game ended where the board cannot show it, as `/v1/end` writes it.
          anyOf:
          - $ref: '#/components/schemas/EndingRequest'
          - $ref: '#/components/schemas/Absent'
        colour:
          description: 'The colour that you play. Default: `random`.'
          anyOf:
          - $ref: '#/components/schemas/ColourChoice'
          - $ref: '#/components/schemas/Absent'
        clock:
          description: 'Each side''s time, and what each move adds. Default: no clock.'
          anyOf:
          - $ref: '#/components/schemas/ClockRequest'
          - $ref: '#/components/schemas/Absent'
        takebacks:
          description: 'Whether moves may be taken back. Default: true.'
          anyOf:
          - type: boolean
          - $ref: '#/components/schemas/Absent'
        players:
          description: Makes you the organiser, who pairs these and takes no seat.
          anyOf:
          - $ref: '#/components/schemas/PlayersRequest'
          - $ref: '#/components/schemas/Absent'
        starts_at:
          description: 'For an organiser: when play and the clock start, in RFC 3339.'
          anyOf:
          - type: string
            format: date-time
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
      if:
        required:
        - players
        properties:
          players:
            not:
              $ref: '#/components/schemas/Absent'
      then:
        properties:
          name:
            $ref: '#/components/schemas/Absent'
          seat:
            $ref: '#/components/schemas/Absent'
          colour:
            $ref: '#/components/schemas/Absent'
      else:
        properties:
          starts_at:
            $ref: '#/components/schemas/Absent'
    JoinRoomRequest:
      type: object
      properties:
        name:
          description: The player's name, which everybody in the room sees.
          anyOf:
          - minLength: 1
            maxLength: 40
            type: string
          - $ref: '#/components/schemas/Absent'
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        seat:
          description: 'A random secret of your own, so that a repeat gets the same seat. Default: drawn.'
          anyOf:
          - minLength: 22
            maxLength: 256
            type: string
          - $ref: '#/components/schemas/Absent'
      additionalProperties: false
    RoomSeatRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        seat:
          description: A player's secret.
          type: string
          minLength: 1
        base_url:
          description: The address of the play page, for a whole `url` and its `qr_code`.
          anyOf:
          - minLength: 1
            maxLength: 256
            type: string
          - $ref: '#/components/schemas/Absent'
      required:
      - seat
      additionalProperties: false
    RoomMoveRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        seat:
          description: The secret from creating or joining.
          type: string
          minLength: 1
        move:
          description: 'A move in SAN ("Nf3"), in UCI ("g1f3"), or as {"from": "g1", "to": "f3"}.'
          anyOf:
          - type: string
            minLength: 1
          - $ref: '#/components/schemas/MoveSquares'
        ply:
          type: integer
          minimum: 0
          maximum: 20000
          description: The length of the history that the mover saw.
        version:
          description: The version that the mover saw. A later take-back is `stale`.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 9007199254740992
          - $ref: '#/components/schemas/Absent'
        think_ms:
          description: The mover's time for it, by their own device.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 9007199254740992
          - $ref: '#/components/schemas/Absent'
      required:
      - move
      - ply
      - seat
      additionalProperties: false
    RoomActRequest:
      type: object
      properties:
        language:
          description: 'Of messages, and of the piece letters with which SAN is read. It adds `local_san`
            to each move, and is no part of the game. Default: `en`.'
          anyOf:
          - $ref: '#/components/schemas/Language'
          - $ref: '#/components/schemas/Absent'
        seat:
          description: A player's secret, from creating or joining.
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        organiser:
          description: The organiser's secret, in place of `seat`.
          anyOf:
          - type: string
          - $ref: '#/components/schemas/Absent'
        action:
          description: To accept an offer, make the same one.
          $ref: '#/components/schemas/RoomAction'
        result:
          description: For `adjudicate`.
          anyOf:
          - type: string
            enum:
            - 1-0
            - 0-1
            - 1/2-1/2
          - $ref: '#/components/schemas/Absent'
        version:
          description: The version that the sender saw. Another is `stale`.
          anyOf:
          - type: integer
            minimum: 0
            maximum: 9007199254740992
          - $ref: '#/components/schemas/Absent'
      required:
      - action
      additionalProperties: false
      if:
        required:
        - organiser
        properties:
          organiser:
            not:
              $ref: '#/components/schemas/Absent'
      then:
        properties:
          seat:
            $ref: '#/components/schemas/Absent'
      else:
        required:
        - seat
        properties:
          seat:
            not:
              $ref: '#/components/schemas/Absent'
    Turn:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: Send this as the top level of the next request.
        status:
          $ref: '#/components/schemas/Status'
          description: The state of the game.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: Sorted by `uci`. A drawn or ended game still has them.
        dests:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: For each square, the squares that its piece can reach.
        plies:
          type: array
          items:
            $ref: '#/components/schemas/Ply'
          description: 'With `plies`: each move of the history.'
      required:
      - dests
      - game
      - legal_moves
      - status
    Game:
      type: object
      properties:
        fen:
          type: string
          description: The current position.
        history:
          type: array
          items:
            type: string
          description: Every move from `start_fen`, in UCI.
        start_fen:
          type: string
          description: Where it is not the standard start.
        variant:
          description: Where it is not `standard`.
          $ref: '#/components/schemas/Variant'
        draw_rules:
          description: Where they are not `automatic`.
          $ref: '#/components/schemas/DrawRules'
        ending:
          $ref: '#/components/schemas/Ending'
          description: Where the board does not show the game's end.
      required:
      - fen
      - history
    Ending:
      type: object
      properties:
        action:
          description: How the game was ended.
          $ref: '#/components/schemas/Action'
        by:
          description: Who resigned or ran out of time.
          $ref: '#/components/schemas/Colour'
        result:
          description: The adjudicated result.
          type: string
          enum:
          - 1-0
          - 0-1
          - 1/2-1/2
      required:
      - action
    Status:
      type: object
      properties:
        fen:
          type: string
          description: The position.
        turn:
          description: The side to move.
          $ref: '#/components/schemas/Colour'
        check:
          type: boolean
          description: Whether that side is in check.
        check_square:
          type:
          - string
          - 'null'
          description: The checked king's square.
        checkers:
          type: array
          items:
            type: string
          description: The squares of the pieces that give check.
        over:
          type: boolean
          description: Whether the game has ended.
        result:
          description: '`*` while it runs.'
          $ref: '#/components/schemas/Result'
        winner:
          description: Null in a drawn or running game.
          anyOf:
          - $ref: '#/components/schemas/Colour'
          - type: 'null'
        termination:
          type:
          - string
          - 'null'
          description: 'Why it ended. Now one of: `checkmate`, `stalemate`, `insufficient_material`, `dead_position`,
            `fivefold_repetition`, `seventy_five_moves`, `threefold_repetition`, `fifty_moves`, `resignation`,
            `timeout`, `agreement`, `adjudication`.'
        claims:
          type: array
          items:
            $ref: '#/components/schemas/Claim'
          description: Draws that can be claimed under `fide`.
        repetitions:
          type: integer
          description: How often this position has stood, now included.
        halfmove_clock:
          type: integer
          description: Plies since the last capture or pawn move.
        fullmove_number:
          type: integer
          description: The move number.
        last_move:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: The move that led here.
      required:
      - check
      - check_square
      - checkers
      - claims
      - fen
      - fullmove_number
      - halfmove_clock
      - last_move
      - over
      - repetitions
      - result
      - termination
      - turn
      - winner
    Claim:
      type: object
      properties:
        reason:
          description: The ground.
          type: string
          enum:
          - threefold_repetition
          - fifty_moves
        move:
          type:
          - string
          - 'null'
          description: Null if it holds now; else the move (UCI) that brings it about.
      required:
      - move
      - reason
    Move:
      type: object
      properties:
        from:
          type: string
          description: The square that the piece leaves.
        to:
          type: string
          description: Its target. For castling in `chess960`, the rook's square.
        uci:
          type: string
          description: Such as `e7e8q`.
        san:
          type: string
          description: Such as `e8=Q+`.
        local_san:
          type: string
          description: 'With `language`: `san` in its letters, such as `e8=D+`.'
        piece:
          description: The piece that moves.
          type: string
          enum:
          - p
          - n
          - b
          - r
          - q
          - k
        promotion:
          description: What a pawn becomes.
          type: string
          enum:
          - n
          - b
          - r
          - q
        captured:
          description: The piece taken.
          type: string
          enum:
          - p
          - n
          - b
          - r
          - q
        captured_square:
          type: string
          description: Where it stood, which is not `to` for en passant.
        castling:
          $ref: '#/components/schemas/Castling'
          description: Both pieces' squares.
      required:
      - from
      - piece
      - san
      - to
      - uci
    Castling:
      type: object
      properties:
        king_to:
          type: string
          description: Where the king lands.
        rook_from:
          type: string
          description: Where the rook stood.
        rook_to:
          type: string
          description: Where the rook lands.
      required:
      - king_to
      - rook_from
      - rook_to
    Ply:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: A move of the history.
        fen:
          type: string
          description: The position after it.
        check_square:
          type:
          - string
          - 'null'
          description: The square of the king that it checks.
      required:
      - check_square
      - fen
      - move
    Problem:
      type: object
      properties:
        title:
          type: string
          description: The kind of problem.
        status:
          type: integer
          description: The HTTP status.
        code:
          type: string
          description: 'Stable, for programs. Now one of: `invalid_json`, `unauthorized`, `wrong_seat`,
            `not_found`, `rooms_disabled`, `method_not_allowed`, `game_over`, `not_started`, `room_full`,
            `stale`, `too_large`, `history_mismatch`, `illegal_move`, `impossible_position`, `invalid_fen`,
            `invalid_link`, `invalid_pgn`, `invalid_request`, `no_claim`, `internal_error`, `busy`.'
        detail:
          type: string
          description: How to put it right.
        field:
          type: string
          description: The member at fault.
        index:
          type: integer
          description: The place within that member's list, from 0.
        reason:
          $ref: '#/components/schemas/Reason'
          description: With `illegal_move`.
        suggested_fen:
          type: string
          description: With `impossible_position`, where a repair is obvious.
        game:
          $ref: '#/components/schemas/Game'
          description: 'With `game_over`: the finished game.'
        game_status:
          $ref: '#/components/schemas/Status'
          description: 'With `game_over`: its status.'
      required:
      - code
      - detail
      - status
      - title
    Reason:
      type: object
      properties:
        code:
          type: string
          description: 'The first that applies. Now one of: `game_over`, `unreadable_move`, `no_piece`,
            `not_your_turn`, `castling_rights_lost`, `castling_blocked`, `castling_out_of_check`, `castling_through_check`,
            `castling_into_check`, `own_piece`, `wrong_shape`, `path_blocked`, `pawn_cannot_capture_forward`,
            `en_passant_unavailable`, `pawn_needs_capture`, `king_into_check`, `check_not_answered`, `pinned`,
            `promotion_required`, `promotion_not_allowed`, `ambiguous_move`, `no_such_move`.'
        message:
          type: string
          description: A sentence for a beginner.
        squares:
          type: array
          items:
            type: string
          description: What a board should highlight.
      required:
      - code
      - message
      - squares
    StatusReply:
      type: object
      properties:
        status:
          $ref: '#/components/schemas/Status'
          description: The state of the game.
      required:
      - status
    ValidateReply:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: If it can be played.
        reason:
          $ref: '#/components/schemas/Reason'
          description: If it cannot.
        legal:
          type: boolean
          description: Whether the move can be played.
      required:
      - legal
    MoveReply:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: Send this as the top level of the next request.
        status:
          $ref: '#/components/schemas/Status'
          description: The state of the game.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: Sorted by `uci`. A drawn or ended game still has them.
        dests:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: For each square, the squares that its piece can reach.
        plies:
          type: array
          items:
            $ref: '#/components/schemas/Ply'
          description: 'With `plies`: each move of the history.'
        move:
          $ref: '#/components/schemas/Move'
          description: The move that was played.
      required:
      - dests
      - game
      - legal_moves
      - move
      - status
    Position:
      type: object
      properties:
        pieces:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Piece'
          description: Every piece by its square, in their order.
        material:
          $ref: '#/components/schemas/Material'
          description: A pawn counts 1, a knight or bishop 3, a rook 5 and a queen 9.
        key:
          type: string
          description: Equal exactly where the repetition rules see the same position.
      required:
      - key
      - material
      - pieces
    Piece:
      type: object
      properties:
        piece:
          description: Its kind.
          type: string
          enum:
          - p
          - n
          - b
          - r
          - q
          - k
        colour:
          description: Its side.
          $ref: '#/components/schemas/Colour'
        attacks:
          type: array
          items:
            type: string
          description: The squares that it attacks, whether empty or held by either side.
        attackers:
          type: array
          items:
            type: string
          description: The squares of the enemy pieces that attack it.
        defenders:
          type: array
          items:
            type: string
          description: The squares of the friendly pieces that defend it.
        pinned_by:
          type:
          - string
          - 'null'
          description: The square of the piece from which it alone shields its king.
      required:
      - attackers
      - attacks
      - colour
      - defenders
      - piece
      - pinned_by
    Material:
      type: object
      properties:
        white:
          type: integer
          description: White's points.
        black:
          type: integer
          description: Black's points.
      required:
      - black
      - white
    OpeningReply:
      type: object
      properties:
        opening:
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: 'null'
          description: The last named position that the game passed through, if any.
      required:
      - opening
    Opening:
      type: object
      properties:
        eco:
          type: string
          description: Its code in the Encyclopaedia of Chess Openings, from "A00" to "E99".
        name:
          type: string
          description: '"Family" or "Family: Variation", in English.'
        ply:
          type: integer
          description: How many of the game's moves lead to the named line.
        local_name:
          type: string
          description: 'With `language`: `name`, with at least its family translated.'
      required:
      - eco
      - name
      - ply
    BatchReply:
      type: object
      properties:
        responses:
          type: array
          items:
            $ref: '#/components/schemas/BatchResponse'
          description: In the order of `requests`.
      required:
      - responses
    BatchResponse:
      type: object
      properties:
        status:
          type: integer
          description: The HTTP status that the request would have got alone.
        body:
          type: object
          additionalProperties: true
          description: Its reply or problem.
      required:
      - body
      - status
    AiMoveReply:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: Send this as the top level of the next request.
        status:
          $ref: '#/components/schemas/Status'
          description: The state of the game.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: Sorted by `uci`. A drawn or ended game still has them.
        dests:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: For each square, the squares that its piece can reach.
        plies:
          type: array
          items:
            $ref: '#/components/schemas/Ply'
          description: 'With `plies`: each move of the history.'
        move:
          $ref: '#/components/schemas/Move'
          description: The move that was played.
        level:
          type: integer
          description: The level that played, or the one nearest to `elo`.
        elo:
          type: integer
          description: The rating that played, which is at most level 8's.
        seed:
          type: integer
          description: Send it again to repeat this move.
        search:
          $ref: '#/components/schemas/Search'
          description: About the position before the move.
      required:
      - dests
      - elo
      - game
      - legal_moves
      - level
      - move
      - search
      - seed
      - status
    Search:
      type: object
      properties:
        score_cp:
          type:
          - integer
          - 'null'
          description: Centipawns from White's side, within ±10,000; null for a mate.
        mate:
          type:
          - integer
          - 'null'
          description: Moves to mate; negative if Black gives it.
        depth:
          type: integer
          description: Plies searched.
        nodes:
          type: integer
          description: Positions visited.
        time_ms:
          type: integer
          description: Time taken.
        pv:
          type: array
          items:
            type: string
          description: The expected line, in UCI.
        pv_san:
          type: array
          items:
            type: string
          description: The same in SAN.
        truncated:
          type: boolean
          description: Whether it was cut short, so that another run may differ.
        win_chance:
          type: number
          description: White's winning chances, from 0 to 100.
      required:
      - depth
      - mate
      - nodes
      - pv
      - pv_san
      - score_cp
      - time_ms
      - truncated
      - win_chance
    LevelsReply:
      type: object
      properties:
        levels:
          type: array
          items:
            $ref: '#/components/schemas/Level'
          description: Weakest first.
      required:
      - levels
    Level:
      type: object
      properties:
        level:
          type: integer
          description: From 1.
        name:
          type: string
          description: For people to read.
        elo:
          type: integer
          description: Measured, on the scale of engine rating lists.
      required:
      - elo
      - level
      - name
    AnalysisReply:
      type: object
      properties:
        lines:
          type: array
          items:
            $ref: '#/components/schemas/Line'
          description: Of one depth, best first.
      required:
      - lines
    Line:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: The line's first move.
        search:
          $ref: '#/components/schemas/Search'
          description: Its score and continuation.
      required:
      - move
      - search
    Prediction:
      type: object
      properties:
        rating:
          type: integer
          description: The rating that was used, from 1100 to 1900.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/PredictedMove'
          description: Every legal move, likeliest first.
      required:
      - moves
      - rating
    PredictedMove:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: A legal move.
        probability:
          type: number
          description: That such a person plays it, from 0 to 1.
      required:
      - move
      - probability
    EndgameReply:
      type: object
      properties:
        endgame:
          anyOf:
          - $ref: '#/components/schemas/Endgame'
          - type: 'null'
          description: Null with more than four men, or with a castling right.
      required:
      - endgame
    Endgame:
      type: object
      properties:
        result:
          description: The outcome of best play.
          type: string
          enum:
          - 1-0
          - 0-1
          - 1/2-1/2
        mate:
          type:
          - integer
          - 'null'
          description: Moves to mate, negative if Black gives it. Null for a draw, or with four men.
        moves:
          type: array
          items:
            $ref: '#/components/schemas/EndgameMove'
          description: Every legal move, best first.
      required:
      - mate
      - moves
      - result
    EndgameMove:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: A legal move.
        result:
          description: The outcome of best play after it.
          type: string
          enum:
          - 1-0
          - 0-1
          - 1/2-1/2
        mate:
          type:
          - integer
          - 'null'
          description: Moves to mate after it, which is 0 if it is checkmate.
      required:
      - mate
      - move
      - result
    HintReply:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: The suggested move.
        theme:
          type: string
          description: 'What it is for: the first that fits. Now one of: `mate`, `win_material`, `defend`,
            `centre`, `develop`, `castle`, `improve`.'
        message:
          type: string
          description: The move and its purpose, for a beginner.
        motifs:
          type: array
          items:
            $ref: '#/components/schemas/Motif'
          description: The ideas in its line, or in the threat that it meets.
        truncated:
          type: boolean
          description: Whether a search was cut short, so another run may differ.
      required:
      - message
      - motifs
      - move
      - theme
      - truncated
    Motif:
      type: object
      properties:
        name:
          type: string
          description: 'The idea. Now one of: `fork`, `pin`, `skewer`, `discovered_attack`, `double_check`,
            `hanging_piece`, `trapped_piece`, `removes_defender`, `back_rank_mate`, `smothered_mate`,
            `promotion`.'
        squares:
          type: array
          items:
            type: string
          description: Where its pieces stand when it comes about.
      required:
      - name
      - squares
    ReviewReply:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: The move that was judged.
        verdict:
          description: How it compares with the best move.
          $ref: '#/components/schemas/Verdict'
        best:
          $ref: '#/components/schemas/Move'
          description: The best move found.
        reply:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: The opponent's best answer; null if the game is over.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Note'
          description: Its faults, or its merits.
        score_cp:
          type:
          - integer
          - 'null'
          description: After the move, from White's side; null with a `mate`.
        mate:
          type:
          - integer
          - 'null'
          description: 'Moves to mate after the move: positive if White mates, and 0 if it is checkmate.'
        truncated:
          type: boolean
          description: Whether a search was cut short, so another run may differ.
      required:
      - best
      - mate
      - move
      - notes
      - reply
      - score_cp
      - truncated
      - verdict
    Note:
      type: object
      properties:
        code:
          type: string
          description: 'What the note is about. Now one of: `takes_centre`, `develops`, `castles`, `early_queen`,
            `bad_capture`, `loses_material`, `allows_mate`, `misses_mate`, `stalemates`, `misses_material`,
            `allows_draw`, `loses_ground`.'
        message:
          type: string
          description: A sentence for a beginner.
        squares:
          type: array
          items:
            type: string
          description: What a board should highlight.
        motifs:
          type: array
          items:
            $ref: '#/components/schemas/Motif'
          description: The ideas in its line. `message` names the first.
      required:
      - code
      - message
      - motifs
      - squares
    DrawOfferReply:
      type: object
      properties:
        accept:
          type: boolean
          description: Whether the AI agrees. End the game with `agree_draw` if so.
      required:
      - accept
    GameReviewReply:
      type: object
      properties:
        plies:
          type: array
          items:
            $ref: '#/components/schemas/PlyReview'
          description: One for each move of the game, in order.
        white:
          $ref: '#/components/schemas/SideReview'
          description: How White played.
        black:
          $ref: '#/components/schemas/SideReview'
          description: How Black played.
        opening:
          anyOf:
          - $ref: '#/components/schemas/Opening'
          - type: 'null'
          description: The last named position that the game passed through, if any.
        pgn:
          type: string
          description: The game with evaluations, glyphs, the coach's notes and the better lines.
        puzzles:
          type: array
          items:
            $ref: '#/components/schemas/Puzzle'
          description: 'With `puzzles`: those of the game, in order.'
      required:
      - black
      - opening
      - pgn
      - plies
      - white
    PlyReview:
      type: object
      properties:
        move:
          $ref: '#/components/schemas/Move'
          description: The move that was judged.
        verdict:
          description: How it compares with the best move.
          $ref: '#/components/schemas/Verdict'
        best:
          $ref: '#/components/schemas/Move'
          description: The best move found.
        reply:
          anyOf:
          - $ref: '#/components/schemas/Move'
          - type: 'null'
          description: The opponent's best answer; null if the game is over.
        notes:
          type: array
          items:
            $ref: '#/components/schemas/Note'
          description: Its faults, or its merits.
        score_cp:
          type:
          - integer
          - 'null'
          description: After the move, from White's side; null with a `mate`.
        mate:
          type:
          - integer
          - 'null'
          description: 'Moves to mate after the move: positive if White mates, and 0 if it is checkmate.'
        truncated:
          type: boolean
          description: Whether a search was cut short, so another run may differ.
        best_line:
          type: array
          items:
            type: string
          description: Best play in place of the move, in SAN. It begins with `best`.
        accuracy:
          type: number
          description: From 0 to 100.
        phase:
          description: The part of the game in which the move was made.
          $ref: '#/components/schemas/Phase'
      required:
      - accuracy
      - best
      - best_line
      - mate
      - move
      - notes
      - phase
      - reply
      - score_cp
      - truncated
      - verdict
    SideReview:
      type: object
      properties:
        accuracy:
          type:
          - number
          - 'null'
          description: From 0 to 100; null without a move.
        inaccuracies:
          type: integer
          description: How many of its moves have that verdict.
        mistakes:
          type: integer
          description: How many of its moves have that verdict.
        blunders:
          type: integer
          description: How many of its moves have that verdict.
      required:
      - accuracy
      - blunders
      - inaccuracies
      - mistakes
    Puzzle:
      type: object
      properties:
        ply:
          type: integer
          description: How many of the game's moves lead to it.
        fen:
          type: string
          description: The position, with the solver to move.
        solution:
          type: array
          items:
            type: string
          description: In UCI. It starts and ends with a move of the solver's. Each of those is the only
            good one, except that any mate in one will do.
        motifs:
          type: array
          items:
            $ref: '#/components/schemas/Motif'
          description: The ideas that the solution depends on.
        message:
          type: string
          description: The first move and how it works, for a beginner.
        missed:
          type: boolean
          description: Whether the player did not find the first move.
      required:
      - fen
      - message
      - missed
      - motifs
      - ply
      - solution
    PgnImportReply:
      type: object
      properties:
        games:
          type: array
          items:
            $ref: '#/components/schemas/PgnGame'
          description: In the order of the file.
      required:
      - games
    PgnGame:
      type: object
      properties:
        tags:
          type: object
          additionalProperties:
            type: string
          description: As in the file.
        game:
          $ref: '#/components/schemas/Game'
          description: If it could be read.
        error:
          $ref: '#/components/schemas/PgnError'
          description: If it could not be read.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/PgnWarning'
          description: Damage that was passed over. Usually empty.
        tree:
          type: array
          items:
            $ref: '#/components/schemas/PgnNode'
          description: With `annotations`, its main line.
        comment:
          type: string
          description: With `annotations`, any comment before the first move.
        status:
          $ref: '#/components/schemas/Status'
          description: At its end.
        san:
          type: array
          items:
            type: string
          description: Its main line.
      required:
      - tags
      - warnings
    PgnError:
      type: object
      properties:
        code:
          type: string
          description: A problem's code.
        detail:
          type: string
          description: What is wrong.
        line:
          type: integer
          description: Where, counted from 1.
      required:
      - code
      - detail
      - line
    PgnWarning:
      type: object
      properties:
        code:
          type: string
          description: 'The kind of damage. Now one of: `guessed_encoding`, `ambiguous_letters`, `broken_tag`,
            `repeated_tag`, `stray_mark`, `nested_comment`, `skipped_text`, `fen_corrected`, `unusual_result`,
            `result_conflict`, `illegal_move`, `more_warnings`.'
        detail:
          type: string
          description: What was passed over, or how it was read.
        line:
          type: integer
          description: Where, counted from 1.
      required:
      - code
      - detail
      - line
    PgnNode:
      type: object
      properties:
        san:
          type: string
          description: The move. An export needs this or `uci`.
        uci:
          type: string
          description: A null move is `0000` here and `--` in `san`.
        comment_before:
          type: string
          description: A comment that leads up to the move.
        comment:
          type: string
          description: The one after it, less clock and evaluation.
        clock_ms:
          type: integer
          description: The mover's time left, from `[%clk]`.
        score_cp:
          type: integer
          description: From White's side, from `[%eval]`.
        mate:
          type: integer
          description: Moves to mate, negative if Black gives it.
        depth:
          type: integer
          description: Of the search that gave `score_cp` or `mate`.
        nags:
          type: array
          items:
            type: integer
          description: Glyphs from 0 to 255, such as 2 for `?`.
        variations:
          type: array
          items:
            type: array
            items:
              $ref: '#/components/schemas/PgnNode'
          description: Lines played instead of this move.
      additionalProperties: false
    PgnExportReply:
      type: object
      properties:
        pgn:
          type: string
          description: The game in PGN export format.
      required:
      - pgn
    LinkReply:
      type: object
      properties:
        token:
          type: string
          description: The whole game, in letters and digits. It opens in every later release.
        url:
          type: string
          description: The play page's path for it. Like a route, it follows the service's base URL.
      required:
      - token
      - url
    Features:
      type: object
      properties:
        rooms:
          type: boolean
          description: Whether the service has a store for live games.
      required:
      - rooms
    CreatedReply:
      type: object
      properties:
        room:
          $ref: '#/components/schemas/Room'
          description: The room as it now stands.
        seat:
          type: string
          description: 'For a player: the secret, which is never given again.'
        colour:
          description: 'For a player: the colour that the seat plays.'
          $ref: '#/components/schemas/Colour'
        seats:
          $ref: '#/components/schemas/ByColour'
          description: 'For an organiser: the players'' secrets.'
        urls:
          $ref: '#/components/schemas/ByColour'
          description: 'For an organiser: paths that open the play page in each seat.'
        organiser:
          type: string
          description: 'For an organiser: the secret with which to act.'
      required:
      - room
    Room:
      type: object
      properties:
        game:
          $ref: '#/components/schemas/Game'
          description: Send this as the top level of the next request.
        status:
          $ref: '#/components/schemas/Status'
          description: The state of the game.
        legal_moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: Sorted by `uci`. A drawn or ended game still has them.
        dests:
          type: object
          additionalProperties:
            type: array
            items:
              type: string
          description: For each square, the squares that its piece can reach.
        plies:
          type: array
          items:
            $ref: '#/components/schemas/Ply'
          description: 'With `plies`: each move of the history.'
        id:
          type: string
          description: Unguessable. Whoever has it may watch, and take a free seat.
        url:
          type: string
          description: The play page's path for it. Like a route, it follows the service's base URL.
        version:
          type: integer
          description: Rises with every change.
        players:
          $ref: '#/components/schemas/Players'
          description: Who holds each seat.
        clock:
          anyOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
          description: Null in a game without one.
        offer:
          anyOf:
          - $ref: '#/components/schemas/Offer'
          - type: 'null'
          description: The offer that awaits an answer.
        rematch:
          type:
          - string
          - 'null'
          description: The next room's id. The same seats hold the other colours.
        state:
          description: '`waiting` is for a free seat, or for `starts_at`.'
          $ref: '#/components/schemas/RoomState'
        times_ms:
          type: array
          items:
            type:
            - integer
            - 'null'
          description: 'With a clock: the mover''s time after each move played in the room, if known.'
        declined:
          type: array
          items:
            $ref: '#/components/schemas/Offer'
          description: The offers that cannot be repeated until a move is played.
        takebacks:
          type: boolean
          description: Whether moves may be taken back.
        organised:
          type: boolean
          description: Whether an organiser made it, so that its players cannot abort.
        starts_at:
          type:
          - string
          - 'null'
          description: When an organiser has it start, in RFC 3339.
        starts_in_ms:
          type:
          - integer
          - 'null'
          description: 'While `starts_at` is awaited: how long, as of this reply.'
        given_plies:
          type: integer
          description: How many plies of the history came with the room.
      required:
      - clock
      - declined
      - dests
      - game
      - given_plies
      - id
      - legal_moves
      - offer
      - organised
      - players
      - rematch
      - starts_at
      - starts_in_ms
      - state
      - status
      - takebacks
      - url
      - version
    Players:
      type: object
      properties:
        white:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
          description: Null while the seat is free.
        black:
          anyOf:
          - $ref: '#/components/schemas/Player'
          - type: 'null'
          description: Null while the seat is free.
      required:
      - black
      - white
    Player:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: Null if the player gave none.
      required:
      - name
    Clock:
      type: object
      properties:
        initial_s:
          type: integer
          description: Each side's time at the start.
        increment_s:
          type: integer
          description: What each move adds, once the clocks run.
        white_ms:
          type: integer
          description: White's time as of this reply.
        black_ms:
          type: integer
          description: Black's time as of this reply.
        running:
          description: Null before the clocks start, and after the end.
          anyOf:
          - $ref: '#/components/schemas/Colour'
          - type: 'null'
      required:
      - black_ms
      - increment_s
      - initial_s
      - running
      - white_ms
    Offer:
      type: object
      properties:
        kind:
          description: What is offered.
          $ref: '#/components/schemas/OfferKind'
        by:
          description: Who offers it.
          $ref: '#/components/schemas/Colour'
      required:
      - by
      - kind
    ByColour:
      type: object
      properties:
        white:
          type: string
          description: White's.
        black:
          type: string
          description: Black's.
      required:
      - black
      - white
    RoomsReply:
      type: object
      properties:
        rooms:
          type: array
          items:
            anyOf:
            - $ref: '#/components/schemas/Room'
            - type: 'null'
          description: In the order of `ids`, with null for an unknown one.
      required:
      - rooms
    RoomPgnReply:
      type: object
      properties:
        pgn:
          type: string
          description: The game with its players' names, its date and its clocks.
      required:
      - pgn
    SeatReply:
      type: object
      properties:
        room:
          $ref: '#/components/schemas/Room'
          description: The room as it now stands.
        seat:
          type: string
          description: 'The player''s secret. Keep it: the service cannot give it again.'
        colour:
          description: The colour that the seat plays.
          $ref: '#/components/schemas/Colour'
      required:
      - colour
      - room
      - seat
    RoomSeatReply:
      type: object
      properties:
        colour:
          description: The colour that the seat plays.
          $ref: '#/components/schemas/Colour'
        url:
          type: string
          description: Opens the play page in that seat. Without `base_url` it is a path.
        qr_code:
          type: array
          items:
            type: string
          description: 'With `base_url`: the rows of its QR code, with 1 for a dark module.'
      required:
      - colour
      - url
    RoomReply:
      type: object
      properties:
        room:
          $ref: '#/components/schemas/Room'
          description: The room as it now stands.
      required:
      - room
    Health:
      type: object
      properties:
        status:
          description: The only value.
          type: string
          enum:
          - ok
      required:
      - status
    Readiness:
      type: object
      properties:
        status:
          description: The only value.
          type: string
          enum:
          - ok
        core:
          description: Which form of the rules and engine is loaded.
          type: string
          enum:
          - compiled
          - interpreted
        version:
          type: string
          description: The release, such as `1.2.0`. A seed repeats only within one.
      required:
      - core
      - status
      - version
    Absent:
      description: The same as leaving the member out.
      anyOf:
      - type: 'null'
      - type: string
        enum:
        - ''
      - type: array
        items:
          type: 'null'
        maxItems: 0
    Action:
      type: string
      enum:
      - resign
      - timeout
      - agree_draw
      - claim_draw
      - adjudicate
    Colour:
      type: string
      enum:
      - white
      - black
    Language:
      type: string
      enum:
      - en
      - de
      - es
      - fr
    MoveSquares:
      title: MoveSquares
      type: object
      properties:
        from:
          type: string
        to:
          type: string
        promotion:
          type:
          - string
          - 'null'
      required:
      - from
      - to
    Variant:
      type: string
      enum:
      - standard
      - chess960
      - free
    DrawRules:
      type: string
      enum:
      - automatic
      - fide
      - 'off'
    ColourChoice:
      type: string
      enum:
      - white
      - black
      - random
    RoomAction:
      type: string
      enum:
      - resign
      - claim_draw
      - offer_draw
      - offer_takeback
      - offer_rematch
      - decline
      - abort
      - adjudicate
      - delete
    Result:
      type: string
      enum:
      - 1-0
      - 0-1
      - 1/2-1/2
      - '*'
    Verdict:
      type: string
      enum:
      - best
      - good
      - inaccuracy
      - mistake
      - blunder
    Phase:
      type: string
      enum:
      - opening
      - middlegame
      - endgame
    RoomState:
      type: string
      enum:
      - waiting
      - playing
      - finished
      - aborted
    OfferKind:
      type: string
      enum:
      - draw
      - takeback
      - rematch
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
      description: Only where keys are configured.
