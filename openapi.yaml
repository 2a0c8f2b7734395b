openapi: 3.1.0
info:
  title: tengen
  version: 0.1.0
  summary: Game analysis over HTTP.
  description: |
    Send a position in any of ten board games, and get the best move, an explanation and the
    position in numbers.

    - **Stability.** Within `/v1`, names, types and meanings never change. Answers may gain fields,
      and lists of games, rules, codes and kinds may gain values. Which fields an answer has depends
      on the route, game and options, never on the position: what does not apply is `null` or `[]`.
    - **Bodies.** One that starts with `{` is JSON, whatever its `Content-Type`. Any other is a game
      file, taken as `record`. Any field may be given in the query string instead, but not in both
      places. In a request, `null` is the same as leaving the field out.
    - **Point of view.** Every `score` and `win_rate` is the first mover's, whoever is to move.
    - **Repeatable.** Within one release and configuration, a one-thread request gives the same
      answer (timings aside), unless `stopped_by` is `time`, `limit` or `shutdown`.
    - **Errors.** Nothing is dropped, clamped or guessed in silence. An unknown path is a 404 in the
      same shape as every other error. Malformed HTTP may get an error that is not JSON.
    - **Streams.** With `stream`, analyze and review answer with `text/event-stream`: `progress`
      events, then one `result` or `error`. An operation lists those answers under
      `x-stream-responses`, so that a generated client gives a plain answer exactly one type.
    - **Methods.** Every GET also takes HEAD, streams aside, and every path takes OPTIONS for CORS.
servers:
  - url: http://localhost:8080
security:
  - {}
  - bearer: []
tags:
  - name: analysis
    description: Positions and games.
  - name: service
    description: The server itself.

paths:
  /v1/analyze:
    post:
      operationId: analyze
      tags: [analysis]
      summary: Find the best move
      parameters:
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/LastEventId"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/AnalyzeRequest" }
            example: { moves: h8i9j8g8j9 }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/GameFile" }
      x-stream-responses:
        "200": { $ref: "#/components/responses/AnalysisStream" }
        "204": { $ref: "#/components/responses/StreamIsOver" }
      responses:
        "200": { $ref: "#/components/responses/Analysis" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }
    get:
      operationId: analyzeByQuery
      tags: [analysis]
      summary: Find the best move, for a position in the URL
      description: A proxy can cache these answers, and a browser's `EventSource` can stream them.
      parameters:
        - $ref: "#/components/parameters/Game"
        - $ref: "#/components/parameters/Rule"
        - $ref: "#/components/parameters/OpeningRule"
        - $ref: "#/components/parameters/Size"
        - $ref: "#/components/parameters/Board"
        - $ref: "#/components/parameters/Black"
        - $ref: "#/components/parameters/White"
        - $ref: "#/components/parameters/Attackers"
        - $ref: "#/components/parameters/Defenders"
        - $ref: "#/components/parameters/X"
        - $ref: "#/components/parameters/O"
        - $ref: "#/components/parameters/North"
        - $ref: "#/components/parameters/South"
        - $ref: "#/components/parameters/Throw"
        - $ref: "#/components/parameters/SideToMove"
        - $ref: "#/components/parameters/State"
        - $ref: "#/components/parameters/Moves"
        - $ref: "#/components/parameters/Record"
        - $ref: "#/components/parameters/Format"
        - $ref: "#/components/parameters/GameNumber"
        - $ref: "#/components/parameters/Variation"
        - $ref: "#/components/parameters/Komi"
        - $ref: "#/components/parameters/Dead"
        - $ref: "#/components/parameters/Engine"
        - $ref: "#/components/parameters/Nodes"
        - $ref: "#/components/parameters/Depth"
        - $ref: "#/components/parameters/TimeMs"
        - $ref: "#/components/parameters/TimeLeftMs"
        - $ref: "#/components/parameters/IncrementMs"
        - $ref: "#/components/parameters/Threads"
        - $ref: "#/components/parameters/Multipv"
        - $ref: "#/components/parameters/OnlyMoves"
        - $ref: "#/components/parameters/ExcludeMoves"
        - $ref: "#/components/parameters/Balance"
        - $ref: "#/components/parameters/Level"
        - $ref: "#/components/parameters/Seed"
        - $ref: "#/components/parameters/WithBoards"
        - $ref: "#/components/parameters/Stream"
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/LastEventId"
        - $ref: "#/components/parameters/IfNoneMatch"
      x-stream-responses:
        "200": { $ref: "#/components/responses/AnalysisStream" }
        "204": { $ref: "#/components/responses/StreamIsOver" }
      responses:
        "200": { $ref: "#/components/responses/Analysis" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/position:
    post:
      operationId: position
      tags: [analysis]
      summary: Apply the rules, without a search
      description: All that a frontend needs in order to have no rules of its own.
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/PositionRequest" }
            example: { moves: [h8, i9], export: sgf }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/GameFile" }
      responses:
        "200":
          description: The position after the moves.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Position" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/solve:
    post:
      operationId: solve
      tags: [analysis]
      summary: Prove a forced win in gomoku, for the side to move
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/SolveRequest" }
            example: { moves: h8a1i8a3j8a5, method: vcf }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/GameFile" }
      responses:
        "200":
          description: A proof, or the lack of one.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Solution" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/review:
    post:
      operationId: review
      tags: [analysis]
      summary: Judge every move of a game
      parameters:
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/LastEventId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ReviewRequest" }
            example: { moves: h8h9i8i9j8j9k8k9l8 }
          application/octet-stream:
            schema: { $ref: "#/components/schemas/GameFile" }
      x-stream-responses:
        "200": { $ref: "#/components/responses/ReviewStream" }
        "204": { $ref: "#/components/responses/StreamIsOver" }
      responses:
        "200":
          description: The review. With `stream`, the answer is ReviewStream instead.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Review" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/batch:
    post:
      operationId: batch
      tags: [analysis]
      summary: Analyse, describe or solve many positions
      parameters:
        - $ref: "#/components/parameters/RequestId"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/BatchRequest" }
            example: { requests: [{ moves: h8 }, { moves: h8i9, engine: classic }] }
      responses:
        "200":
          description: One result for each request.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Batch" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /v1/games:
    get:
      operationId: games
      tags: [service]
      summary: List the games, and this server's version and limits
      parameters:
        - $ref: "#/components/parameters/RequestId"
        - $ref: "#/components/parameters/IfNoneMatch"
      responses:
        "200":
          description: What this server offers.
          headers:
            X-Request-Id: { $ref: "#/components/headers/RequestId" }
            Cache-Control: { $ref: "#/components/headers/CacheControl" }
            ETag: { $ref: "#/components/headers/ETag" }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Games" }
        "304": { $ref: "#/components/responses/NotModified" }
        "400": { $ref: "#/components/responses/BadRequest" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }

  /healthz:
    get:
      operationId: health
      tags: [service]
      summary: Whether the server is alive
      security: []
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }

  /readyz:
    get:
      operationId: readiness
      tags: [service]
      summary: Whether the server should be sent traffic
      description: A 503 from the moment that it is told to stop. A full queue does not count.
      security: []
      responses:
        "200": { $ref: "#/components/responses/Healthy" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }
        "503": { $ref: "#/components/responses/Unavailable" }

  /metrics:
    get:
      operationId: metrics
      tags: [service]
      summary: Metrics for Prometheus
      responses:
        "200":
          description: Requests, latencies, the queue, the workers and the nodes searched.
          content:
            text/plain:
              schema: { type: string }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }

  /openapi.yaml:
    get:
      operationId: specification
      tags: [service]
      summary: This document
      security: []
      responses:
        "200":
          description: The specification of this release.
          content:
            application/yaml:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }

  /:
    get:
      operationId: webBoard
      tags: [service]
      summary: The web board
      security: []
      responses:
        "200":
          description: A page that uses only this API.
          content:
            text/html:
              schema: { type: string }
        "304": { $ref: "#/components/responses/NotModified" }
        "405": { $ref: "#/components/responses/MethodNotAllowed" }

components:
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: Needed on `/v1/*` and `/metrics` only when the server was given a token.

  headers:
    RequestId:
      description: >-
        The request's own id if that is up to 128 letters, digits and `-_.:=+/@`, or else a new one.
        It is in the log.
      schema: { type: string }
    CacheControl:
      description: >-
        `no-store` on errors and on answers that may differ next time; a `max-age` on repeatable
        answers to GET.
      schema: { type: string }
    ETag:
      description: On repeatable answers to GET. It is weak, and covers the version and settings.
      schema: { type: string }
    RetryAfter:
      description: Seconds to wait.
      schema: { type: integer }
    Allow:
      description: The methods that this path takes.
      schema: { type: string }
    Authenticate:
      description: Always `Bearer`.
      schema: { type: string }

  parameters:
    RequestId:
      name: X-Request-Id
      in: header
      description: An id for the log line, which the answer echoes.
      schema: { type: string }
    LastEventId:
      name: Last-Event-ID
      in: header
      description: Sent by a browser that reconnects to a stream. It gets a 204, not a new search.
      schema: { type: string }
    IfNoneMatch:
      name: If-None-Match
      in: header
      description: The `ETag` of an earlier answer.
      schema: { type: string }
    Board:
      name: board
      in: query
      description: The set-up, as one flat string of letters, row after row from the top.
      schema: { type: string }
    Black:
      name: black
      in: query
      description: Black's pieces in the set-up, such as `h8,i9`.
      schema: { type: string }
    White:
      name: white
      in: query
      description: White's pieces in the set-up.
      schema: { type: string }
    Attackers:
      name: attackers
      in: query
      description: In tafl, the attackers in the set-up.
      schema: { type: string }
    Defenders:
      name: defenders
      in: query
      description: In tafl, the king and then the other defenders in the set-up.
      schema: { type: string }
    X:
      name: x
      in: query
      description: In senet, the squares of x in the set-up, such as `5,26`.
      schema: { type: string }
    O:
      name: o
      in: query
      description: In senet, the squares of o in the set-up.
      schema: { type: string }
    North:
      name: north
      in: query
      description: In kriegspiel, the squares of north's infantry in the set-up.
      schema: { type: string }
    South:
      name: south
      in: query
      description: In kriegspiel, the squares of south's infantry in the set-up.
      schema: { type: string }
    Throw:
      name: throw
      in: query
      schema: { $ref: "#/components/schemas/Throw" }
    Moves:
      name: moves
      in: query
      description: The moves played, such as `h8i9`.
      schema: { type: string }
    OnlyMoves:
      name: only_moves
      in: query
      description: Search just these moves, such as `g8,k8`.
      schema: { type: string }
    Game:
      name: game
      in: query
      schema: { $ref: "#/components/schemas/Game" }
    Rule:
      name: rule
      in: query
      schema: { $ref: "#/components/schemas/Rule" }
    OpeningRule:
      name: opening_rule
      in: query
      schema: { $ref: "#/components/schemas/OpeningRule" }
    Size:
      name: size
      in: query
      schema: { $ref: "#/components/schemas/Size" }
    SideToMove:
      name: to_move
      in: query
      schema: { $ref: "#/components/schemas/SideToMove" }
    State:
      name: state
      in: query
      schema: { $ref: "#/components/schemas/State" }
    Record:
      name: record
      in: query
      schema: { $ref: "#/components/schemas/Record" }
    Format:
      name: format
      in: query
      schema: { $ref: "#/components/schemas/Format" }
    GameNumber:
      name: game_number
      in: query
      schema: { $ref: "#/components/schemas/GameNumber" }
    Variation:
      name: variation
      in: query
      schema: { $ref: "#/components/schemas/Variation" }
    Komi:
      name: komi
      in: query
      schema: { $ref: "#/components/schemas/Komi" }
    Dead:
      name: dead
      in: query
      description: In a finished game of go, the stones that the players call dead.
      schema: { type: string }
    Engine:
      name: engine
      in: query
      schema: { $ref: "#/components/schemas/Engine" }
    Nodes:
      name: nodes
      in: query
      schema: { $ref: "#/components/schemas/Nodes" }
    Depth:
      name: depth
      in: query
      schema: { $ref: "#/components/schemas/Depth" }
    TimeMs:
      name: time_ms
      in: query
      schema: { $ref: "#/components/schemas/TimeMs" }
    TimeLeftMs:
      name: time_left_ms
      in: query
      schema: { $ref: "#/components/schemas/TimeLeftMs" }
    IncrementMs:
      name: increment_ms
      in: query
      schema: { $ref: "#/components/schemas/IncrementMs" }
    Balance:
      name: balance
      in: query
      schema: { $ref: "#/components/schemas/Balance" }
    ExcludeMoves:
      name: exclude_moves
      in: query
      description: Search every legal move but these, such as `g8,k8`.
      schema: { type: string }
    Threads:
      name: threads
      in: query
      schema: { $ref: "#/components/schemas/Threads" }
    Multipv:
      name: multipv
      in: query
      schema: { $ref: "#/components/schemas/Multipv" }
    Level:
      name: level
      in: query
      schema: { $ref: "#/components/schemas/Level" }
    Seed:
      name: seed
      in: query
      schema: { $ref: "#/components/schemas/Seed" }
    WithBoards:
      name: boards
      in: query
      schema: { $ref: "#/components/schemas/WithBoards" }
    Stream:
      name: stream
      in: query
      schema: { $ref: "#/components/schemas/Stream" }

  responses:
    Analysis:
      description: The analysis. With `stream`, the answer is AnalysisStream instead.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Cache-Control: { $ref: "#/components/headers/CacheControl" }
        ETag: { $ref: "#/components/headers/ETag" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Analysis" }
    AnalysisStream:
      description: The events of an analysis with `stream`.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        text/event-stream:
          schema:
            type: string
            description: >-
              A `progress` event for each depth, which a slow reader may miss; then one `result`
              (an Analysis) or `error` (an ErrorAnswer). Every event has an id.
            contentSchema: { $ref: "#/components/schemas/Progress" }
    ReviewStream:
      description: The events of a review with `stream`.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        text/event-stream:
          schema:
            type: string
            description: >-
              A `progress` event for each move as it is judged, from the last to the first, holding
              a JudgedMove that the result may yet correct; then one `result` (a Review) or `error` (an ErrorAnswer).
    Healthy:
      description: It is.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Health" }
    StreamIsOver:
      description: The request had `Last-Event-ID`, and a stream is never resumed or repeated.
    NotModified:
      description: The answer that `If-None-Match` names still holds.
    BadRequest:
      description: The request is unreadable or wrongly typed, or has a field that it should not.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }
    Unauthorized:
      description: The token is missing or wrong.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        WWW-Authenticate: { $ref: "#/components/headers/Authenticate" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }
    MethodNotAllowed:
      description: The path does not take this method.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Allow: { $ref: "#/components/headers/Allow" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }
    TooLarge:
      description: The body is larger than the server's limit, by default 1 MiB.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }
    Unprocessable:
      description: An unknown value, a number out of range or past a limit, or an illegal position.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }
    RateLimited:
      description: From the proxy in front of the server, when a client sends too many requests.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }
    Unavailable:
      description: The queue is full, or the server is stopping.
      headers:
        X-Request-Id: { $ref: "#/components/headers/RequestId" }
        Retry-After: { $ref: "#/components/headers/RetryAfter" }
      content:
        application/json:
          schema: { $ref: "#/components/schemas/ErrorAnswer" }

  schemas:
    # What requests and answers share.
    Game:
      type: string
      description: >-
        `gomoku` (the default), `othello` (also `reversi`), `ming_mang`, `hasami_shogi`, `seega`,
        `tafl` (also `hnefatafl`), `go`, `ordo`, `senet` or `kriegspiel`, as `/v1/games` lists them.
        Without it, a file that states its game is read as that game.
    Rule:
      type: string
      description: >-
        One of the game's rules: in gomoku `freestyle`, `standard`, `renju`, `caro` or `caro6`; in
        hasami_shogi `classic`, `corner` or `edge`; in tafl `copenhagen`, `tablut`, `brandubh` or
        `fetlar`; in go `area`, `territory`, `tromp_taylor` or `stoical`;
        in ordo `classic`, `diagonal` or `x`; in senet `kendall` or
        `skiryuk`; elsewhere `standard`. The first is the default, but a record's own rule applies
        when the request names none.
    OpeningRule:
      type: string
      description: >-
        In gomoku `none`, `swap`, `swap2`, `pro`, `long_pro`, `rif`, `yamaguchi`, `soosyrv8` or
        `taraguchi10`. The last four make `renju` the default rule. By default that of a record, or
        else `none`, which also drops a record's decisions.
    Size:
      type: integer
      description: >-
        The board's width: in gomoku 5 to 22, in go 2 to 19, in ming_mang 8, 9 or 17, and in seega
        5, 7 or 9. Elsewhere the game and rule decide it; senet's is its 30 squares. By default that
        of `board` or `record`, or else the game's `default_size`.
    Side:
      type: string
      description: >-
        One of the game's two sides: `black` or `white`, or in tafl `attackers` or `defenders`, or
        in senet `x` or `o`, or in kriegspiel `north` or `south`. White moves first in ming_mang,
        seega and ordo; `/v1/games` has the order of each game's sides.
    Move:
      type: string
      description: >-
        In gomoku a square: a column letter from the left (`i` is used) and a row number from the
        bottom. `h8` is the centre of a 15×15 board. Othello and kriegspiel count their rows from
        the top, and go writes capitals and skips `I`. A piece that moves is written `e1-e5`, and a
        line of pieces in ordo `d4:e4-d7`. `pass` and `stop` are moves too, as are kriegspiel's
        `end` and its attacks, such as `xh15`. A move in senet carries its throw: `3:5-8`.
        Under an opening rule so are the decisions `swap`, `keep`, `add`, `n=4` and `offer:g7`.
        `/v1/games` has each game's `notation`.
    Point:
      type: object
      description: A square, counted from 0 at the top left.
      additionalProperties: false
      required: [row, col]
      properties:
        row: { type: integer, minimum: 0, description: From the top. }
        col: { type: integer, minimum: 0, description: From the left. }
    State:
      type: [string, "null"]
      description: >-
        Whatever else a set-up needs in this game, as `/v1/position` returns it: words such as
        `quiet=12`, for a turn under way or what the rules must remember. Null when there is nothing
        to say, as always in othello.
    Engine:
      type: string
      enum: [search, classic]
      description: >-
        `search` (the default), or in gomoku `classic`, for an instant move by rules of thumb.
        `classic` refuses the search's options.
    Method:
      type: string
      enum: [vct, vcf]
      description: >-
        `vcf`: every attacking move makes a four. `vct` (the default): every attacking move makes a
        four or threatens a VCF.

    # Requests.
    GameFile:
      type: string
      contentMediaType: application/octet-stream
      description: A game file in any format and encoding. Other fields go in the query string.
    Record:
      type: string
      description: >-
        The text of a game file or a link, in place of the set-up and `moves`.
    Format:
      type: string
      enum: [move_string, pos, psq, rec, sgf, rif, renlib, sav, playok, diagram, pgn, transcript, obf,
        ggf, wtb, otg, csv, gib, ngf]
      description: >-
        The record's format: one of the game's `formats` in `/v1/games`. Its content tells it; only
        a binary `.pos` file needs this.
    GameNumber:
      type: integer
      minimum: 1
      description: Which game of the file. The first by default.
    Variation:
      type: string
      pattern: '^([0-9]+(\.[0-9]+)*)?$'
      description: >-
        The branch to take at each fork of the file's game, from 0, as in `0.2.1`. Later forks, and
        by default all, follow the main line.
    Export:
      type: string
      enum: [pos, sgf, psq, pgn, transcript, ggf, otg]
      description: >-
        Adds the game to the answer as `record`, in one of the game's `exports` in `/v1/games`.
        `pgn` holds any game and set-up. It, `sgf` and `otg` keep a file's names, comments and
        variations, with the line that `variation` chose as the main line. A review adds its verdicts and
        explanations as comments and its better lines as variations, and refuses a format that has
        no comments.
    GameCount:
      type: integer
      minimum: 1
      description: How many games the file has; 1 without a file.
    Info:
      type: object
      description: >-
        What the file states of this game. Where the sides have other names, `black` is the first
        mover.
      additionalProperties: false
      required: [black, white, event, date, result]
      properties:
        black: { type: [string, "null"] }
        white: { type: [string, "null"] }
        event: { type: [string, "null"] }
        date: { type: [string, "null"] }
        result: { type: [string, "null"] }
    TreeNode:
      type: object
      additionalProperties: false
      required: [move, side, comment, children]
      properties:
        move:
          type: [string, "null"]
          description: Null at the root, and in a node that has no move of this game.
        side: { type: [string, "null"] }
        comment: { type: [string, "null"] }
        children:
          type: array
          description: Indexes into `tree`, in the order by which `variation` counts them.
          items: { type: integer }
    Komi:
      type: number
      minimum: -361
      maximum: 361
      multipleOf: 0.5
      description: >-
        In go, the points that white adds to its count. By default those of `state` or `record`, or
        else 7.5.
    SideToMove:
      type: [string, "null"]
      description: >-
        Who moves in the set-up, before `moves`: a side, its initial, or its letter on a `board`.
        Without it gomoku, othello and seega go by the pieces, and elsewhere the first mover starts.
        Gomoku needs it for stone counts that no game reaches.
    MoveList:
      description: One string (`h8i9`, `H8 I9`), or a list of moves and points.
      oneOf:
        - type: string
        - type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/Move"
              - $ref: "#/components/schemas/Point"
    Cell:
      type: [string, integer, "null"]
      description: A letter; or 1 for the first mover, 2 for the other, and 0 or null for empty.
    Nodes:
      type: integer
      minimum: 1
      description: >-
        Stop after about this many nodes; at most `max_nodes`. Of `nodes`, `depth` and `time_ms`,
        the first one reached ends the search. With none, a default node budget applies.
    Depth:
      type: integer
      minimum: 1
      maximum: 99
      description: >-
        Stop after this depth. `max_time_ms` still applies. In go, depth d is 16 × 2^d visits.
    TimeMs:
      type: integer
      minimum: 1
      description: >-
        Answer within this many milliseconds of the request being read; at most `max_time_ms`. A busy
        server that cannot search for a quarter of them answers 503. In a batch it is each entry's
        own time, and in a review the mean for a move.
    TimeLeftMs:
      type: integer
      minimum: 0
      description: >-
        The mover's clock. The engine chooses its own time, keeping back up to a second and 20 ms a move
        for the network, and answers a forced move at once. `time_ms`, `nodes` and `depth` still limit the move.
    IncrementMs:
      type: integer
      minimum: 0
      default: 0
      description: What the clock of `time_left_ms` gains after each move.
    Balance:
      type: boolean
      default: false
      description: Ranks moves by how near they bring `win_rate` to a half.
    Threads:
      type: integer
      minimum: 1
      default: 1
      description: >-
        A ceiling on the workers that may share the search; at most `max_threads`. With more than
        one the answer is not repeatable. Kriegspiel uses only one.
    Multipv:
      type: integer
      minimum: 1
      maximum: 32
      default: 1
      description: How many of the best moves to return in `lines`; at most `max_lines`.
    Level:
      type: integer
      minimum: 1
      maximum: 10
      default: 10
      description: >-
        Playing strength. Below 10 a weaker player chooses the move; the figures are still those of
        a full-strength search of it.
    Seed:
      type: integer
      minimum: 0
      maximum: 4294967295
      default: 0
      description: Varies play, repeatably.
    WithBoards:
      type: boolean
      default: false
      description: Adds `boards` and `counter_squares` to the answer. Only in gomoku.
    Stream:
      type: boolean
      default: false
      description: >-
        Answer with server-sent events (`text/event-stream`), as the operation's
        `x-stream-responses` describes. An error found before work starts is still an HTTP error.

    PositionFields:
      type: object
      description: A position. With none of these fields it is the empty 15×15 gomoku board.
      properties:
        game: { $ref: "#/components/schemas/Game" }
        rule: { $ref: "#/components/schemas/Rule" }
        opening_rule: { $ref: "#/components/schemas/OpeningRule" }
        size: { $ref: "#/components/schemas/Size" }
        board:
          description: >-
            The set-up: rows from the top, as strings or as lists; or every square in one string or
            list; or a pasted diagram. In gomoku `X` is black, `O` is white, and `.`, `N`, `-` or
            `_` is empty, in either case. The other games take the letters that `/v1/position`
            writes, and othello also a line of an .obf file.
          oneOf:
            - type: string
            - type: array
              items:
                oneOf:
                  - $ref: "#/components/schemas/Cell"
                  - type: array
                    items: { $ref: "#/components/schemas/Cell" }
        black:
          $ref: "#/components/schemas/MoveList"
          description: Black's pieces in the set-up, in place of `board`.
        white:
          $ref: "#/components/schemas/MoveList"
          description: White's pieces in the set-up, in place of `board`.
        attackers:
          $ref: "#/components/schemas/MoveList"
          description: In tafl, the attackers in the set-up, in place of `board`.
        defenders:
          $ref: "#/components/schemas/MoveList"
          description: In tafl, the king and then the other defenders, in place of `board`.
        x:
          $ref: "#/components/schemas/TrackSquares"
          description: In senet, the squares of x in the set-up, in place of `board`.
        o:
          $ref: "#/components/schemas/TrackSquares"
          description: In senet, the squares of o in the set-up, in place of `board`.
        north:
          $ref: "#/components/schemas/MoveList"
          description: In kriegspiel, north's infantry, in a set-up that has no other units.
        south:
          $ref: "#/components/schemas/MoveList"
          description: In kriegspiel, south's infantry, in a set-up that has no other units.
        throw: { $ref: "#/components/schemas/Throw" }
        to_move: { $ref: "#/components/schemas/SideToMove" }
        state: { $ref: "#/components/schemas/State" }
        moves:
          $ref: "#/components/schemas/MoveList"
          description: Played from the set-up, or from the start; at most `max_game_moves`.
        record: { $ref: "#/components/schemas/Record" }
        format: { $ref: "#/components/schemas/Format" }
        game_number: { $ref: "#/components/schemas/GameNumber" }
        variation: { $ref: "#/components/schemas/Variation" }
        komi: { $ref: "#/components/schemas/Komi" }
        dead:
          $ref: "#/components/schemas/MoveList"
          description: >-
            In a finished game of go, the stones that the players call dead, in place of the
            engine's choice. One stone stands for its group, and an empty list says that none is.
    AnalyzeRequest:
      description: A position, and how to analyse it.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/AnalyzeOptions"
    AnalyzeOptions:
      type: object
      description: The fields of `/v1/analyze` besides the position.
      properties:
        engine: { $ref: "#/components/schemas/Engine" }
        nodes: { $ref: "#/components/schemas/Nodes" }
        depth: { $ref: "#/components/schemas/Depth" }
        time_ms: { $ref: "#/components/schemas/TimeMs" }
        time_left_ms: { $ref: "#/components/schemas/TimeLeftMs" }
        increment_ms: { $ref: "#/components/schemas/IncrementMs" }
        threads: { $ref: "#/components/schemas/Threads" }
        multipv: { $ref: "#/components/schemas/Multipv" }
        only_moves:
          $ref: "#/components/schemas/MoveList"
          description: Search just these legal moves. Add `multipv` to get a line for each.
        exclude_moves:
          $ref: "#/components/schemas/MoveList"
          description: Search every legal move but these. Not with `only_moves`.
        balance: { $ref: "#/components/schemas/Balance" }
        level: { $ref: "#/components/schemas/Level" }
        seed: { $ref: "#/components/schemas/Seed" }
        boards: { $ref: "#/components/schemas/WithBoards" }
        stream: { $ref: "#/components/schemas/Stream" }
    PositionRequest:
      description: A position.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/PositionOptions"
    PositionOptions:
      type: object
      description: The fields of `/v1/position` besides the position.
      properties:
        export: { $ref: "#/components/schemas/Export" }
        tree:
          type: boolean
          description: Adds `tree`, the game's variations and comments.
    SolveRequest:
      description: A gomoku position, a method and a budget.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/SolveOptions"
    SolveOptions:
      type: object
      description: The fields of `/v1/solve` besides the position.
      properties:
        method: { $ref: "#/components/schemas/Method" }
        nodes: { $ref: "#/components/schemas/Nodes" }
        time_ms: { $ref: "#/components/schemas/TimeMs" }
        depth:
          type: integer
          minimum: 1
          maximum: 484
          description: The longest win to look for, in plies, the five included.
        all:
          type: boolean
          description: Adds `wins` and `complete`. Not with `defend`.
        defend:
          type: boolean
          description: >-
            Asks about the opponent: `result`, `best_move`, `plies` and `line` are their win if the
            mover passed. Adds `defences` and `undecided`.
        only_moves:
          $ref: "#/components/schemas/MoveList"
          description: Judge just these legal moves. With `defend` it adds `refutations`.
    ReviewRequest:
      description: >-
        A game, as `moves` or `record`, and a budget for each move. A move that is not the best
        gets a second search: `nodes` and `depth` apply to each, and `time_ms` to both together.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - type: object
          properties:
            nodes: { $ref: "#/components/schemas/Nodes" }
            depth: { $ref: "#/components/schemas/Depth" }
            time_ms: { $ref: "#/components/schemas/TimeMs" }
            stream: { $ref: "#/components/schemas/Stream" }
            export: { $ref: "#/components/schemas/Export" }
    BatchRequest:
      type: object
      description: Many requests.
      additionalProperties: false
      required: [requests]
      properties:
        requests:
          type: array
          description: At most `max_batch`, none of them with `stream`.
          items:
            anyOf:
              - $ref: "#/components/schemas/AnalyzeEntry"
              - $ref: "#/components/schemas/PositionEntry"
              - $ref: "#/components/schemas/SolveEntry"
    AnalyzeEntry:
      description: An entry of a batch with the fields of `/v1/analyze`, which is the default route.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/AnalyzeOptions"
        - type: object
          properties:
            route: { type: string, enum: [analyze] }
    PositionEntry:
      description: An entry of a batch with the fields of `/v1/position`.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/PositionOptions"
        - type: object
          required: [route]
          properties:
            route: { type: string, enum: [position] }
    SolveEntry:
      description: An entry of a batch with the fields of `/v1/solve`.
      unevaluatedProperties: false
      allOf:
        - $ref: "#/components/schemas/PositionFields"
        - $ref: "#/components/schemas/SolveOptions"
        - type: object
          required: [route]
          properties:
            route: { type: string, enum: [solve] }

    # The parts of answers.
    Squares:
      type: array
      description: Squares of the board.
      items: { $ref: "#/components/schemas/Move" }
    Assumed:
      type: array
      description: What the reader took for granted or passed over, such as a file's rule or title.
      items: { type: string }
    ToMove:
      type: [string, "null"]
      description: The side to move after `moves`; null once the game is over.
    Status:
      type: string
      enum: [ongoing, won, draw]
      description: >-
        Read from the board, never from a file's result. In renju, black's forbidden move loses. In
        gomoku, a side with no legal square draws, unless that leaves a four unblocked.
    Winner:
      type: [string, "null"]
      description: The side that has won, if one has.
    WinningLine:
      $ref: "#/components/schemas/Squares"
      description: In gomoku, the winning row from one end to the other; empty if there is none.
    Opening:
      type: [object, "null"]
      description: In gomoku, which of renju's 26 openings the first three stones are, if any.
      additionalProperties: false
      required: [code, name]
      properties:
        code: { type: string, description: "`D1` to `D13`, or `I1` to `I13`." }
        name: { type: string, description: Such as `Kagetsu`. }
    Player:
      type: [string, "null"]
      enum: [first, second, null]
      description: >-
        Under an opening rule, who must act; `first` began the game. `to_move` remains the colour of
        the next stone. Null in a finished game, and without an opening rule.
    Task:
      type: [string, "null"]
      description: What the opening rule asks of `player`. Null once the opening is over.
    Players:
      type: object
      description: Only under an opening rule. Who has each colour, until a swap.
      additionalProperties: false
      required: [black, white]
      properties:
        black: { $ref: "#/components/schemas/Player" }
        white: { $ref: "#/components/schemas/Player" }
    Offers:
      $ref: "#/components/schemas/Squares"
      description: Only under an opening rule. The fifth moves on offer, until one is picked.
    Forbidden:
      $ref: "#/components/schemas/Squares"
      description: >-
        Black's forbidden squares in renju, whoever is to move. In go, the empty points where the
        side to move may not play.
    ForbiddenReasons:
      type: array
      description: In gomoku, why each square of `forbidden` is, in its order.
      items: { type: string, enum: [overline, double_four, double_three] }
    ForbiddenStones:
      type: array
      description: In gomoku, for each square of `forbidden`, the black stones that share its foul.
      items: { $ref: "#/components/schemas/Squares" }
    Rows:
      type: array
      description: >-
        The board's rows from the top, with `.` for empty. Black and white are `X` and `O`, or in
        ming_mang, seega and ordo `B` and `W`. Tafl has `A`, `D` and `K`. Senet's three rows run in
        the order of its track: squares 1 to 10, 11 to 20 and 21 to 30. Kriegspiel has `I`, `C`, `G`,
        `H`, `R` and `S` for north, the same in lower case for south, and `terrain` where no unit is.
      items: { type: string }
    BestMove:
      type: [string, "null"]
      description: The move to play, which is always legal; null if there is none.
    BestPoint:
      description: The same move as a row and a column; null for a move that is not one square.
      oneOf:
        - $ref: "#/components/schemas/Point"
        - type: "null"
    Score:
      type: integer
      description: >-
        Higher is better for the first mover. In othello it is 100 a disc of the final margin, which
        is exact once `search.depth` has reached the `empties` and `stopped_by` is `solved`; in go
        100 a point of the expected margin, after komi; and in senet 1,000 times the logit of
        `win_rate`, unless the win is forced. Elsewhere it has no fixed scale.
    WinRate:
      type: number
      minimum: 0
      maximum: 1
      description: The first mover's expected result, a draw counting as a half.
    DrawRate:
      type: number
      minimum: 0
      maximum: 1
      description: >-
        In a search of gomoku, the chance of a draw. The first mover wins with `win_rate` less half
        of it.
    ForcedWin:
      type: [object, "null"]
      description: A win for either side, when the search sees one. It is certain only if `proved`.
      additionalProperties: false
      required: [side, plies, proved]
      properties:
        side: { $ref: "#/components/schemas/Side" }
        plies:
          type: integer
          description: An upper bound on the moves of both sides, the winning one included.
        proved:
          type: boolean
          description: True only when every defence was tried.
    Pv:
      type: array
      description: >-
        The play that the search expects, starting with the move itself. In kriegspiel, the rest of
        the mover's turn.
      minItems: 1
      items: { $ref: "#/components/schemas/Move" }
    Lines:
      type: array
      description: >-
        The best moves, the mover's best first; below level 10, the level's choice first. Empty
        before a throw, and at the end.
      items: { $ref: "#/components/schemas/Line" }
    Line:
      type: object
      description: One move and what it is worth.
      additionalProperties: false
      required: [move, mirror_of, score, win_rate, forced_win, pv]
      properties:
        move: { $ref: "#/components/schemas/Move" }
        mirror_of:
          type: [string, "null"]
          description: >-
            The first earlier line's move that this one equals by a symmetry of the position. Both
            have the same score.
        score: { $ref: "#/components/schemas/Score" }
        win_rate: { $ref: "#/components/schemas/WinRate" }
        forced_win: { $ref: "#/components/schemas/ForcedWin" }
        pv: { $ref: "#/components/schemas/Pv" }
    NodesSearched:
      type: integer
      description: Positions searched; in go, visits weighted by the size of the board.
    SearchTime:
      type: integer
      description: >-
        Milliseconds spent searching. Unless the request has a `time_ms`, other requests' turns are
        left out.
    QueuedTime:
      type: integer
      description: Milliseconds from the request being read until the search began.
    StoppedBy:
      type: string
      enum: [nodes, depth, time, solved, limit, shutdown]
      description: >-
        Why the search ended: the request's budget, every line being decided (`solved`), one of the
        server's limits, or the server stopping.
    Search:
      type: object
      description: The work behind an analysis.
      additionalProperties: false
      required: [depth, nodes, time_ms, queued_ms, threads, stopped_by]
      properties:
        depth: { type: integer, description: The last depth that was completed. }
        nodes: { $ref: "#/components/schemas/NodesSearched" }
        time_ms: { $ref: "#/components/schemas/SearchTime" }
        queued_ms: { $ref: "#/components/schemas/QueuedTime" }
        threads: { type: integer, description: The workers that took part. }
        stopped_by:
          description: Why the search ended; null in a `progress` event.
          oneOf:
            - $ref: "#/components/schemas/StoppedBy"
            - type: "null"
    OfGomoku:
      type: object
      description: An answer about gomoku, which has some fields that the other games' lack.
      properties:
        game: { type: string, const: gomoku, description: The game. }
    Counters:
      type: object
      description: The position in numbers. Each game has its own.
      additionalProperties: { type: number }
      oneOf:
        - $ref: "#/components/schemas/GomokuCounters"
        - $ref: "#/components/schemas/OthelloCounters"
        - $ref: "#/components/schemas/MingMangCounters"
        - $ref: "#/components/schemas/HasamiShogiCounters"
        - $ref: "#/components/schemas/SeegaCounters"
        - $ref: "#/components/schemas/TaflCounters"
        - $ref: "#/components/schemas/GoCounters"
        - $ref: "#/components/schemas/OrdoCounters"
        - $ref: "#/components/schemas/SenetCounters"
        - $ref: "#/components/schemas/KriegspielCounters"
    GomokuCounters:
      type: object
      description: >-
        Gomoku's threats in numbers; `x` is black and `o` is white. They are exact, and do not
        depend on whose turn it is.
      additionalProperties: false
      required:
        [threex, threeo, n_xm, n_om, n_xcici, n_ocici, n_xmci, n_omci, n_xmm, n_omm, last_mx,
         last_mo, delastx, delasto, dlastx, dlasto, maxRCx, maxRCo, topRC]
      properties:
        threex:
          type: integer
          description: Rows of three black stones with two empty squares beyond each end.
        threeo:
          type: integer
          description: Rows of three white stones with two empty squares beyond each end.
        n_xm:
          type: integer
          description: Squares where black would make a four.
        n_om:
          type: integer
          description: Squares where white would make a four.
        n_xcici:
          type: integer
          description: Squares where black would make two or more open threes.
        n_ocici:
          type: integer
          description: Squares where white would make two or more open threes.
        n_xmci:
          type: integer
          description: Squares where black would make a four and an open three.
        n_omci:
          type: integer
          description: Squares where white would make a four and an open three.
        n_xmm:
          type: integer
          description: Squares where black would make fours in two or more lines.
        n_omm:
          type: integer
          description: Squares where white would make fours in two or more lines.
        last_mx:
          type: integer
          description: >-
            Squares worth 48 to black: they make an open four or two fours, which one move cannot
            block.
        last_mo:
          type: integer
          description: >-
            Squares worth 48 to white: they make an open four or two fours, which one move cannot
            block.
        delastx:
          type: integer
          description: >-
            Squares where black makes a four and so, with gain of time, builds a new threat in
            another line.
        delasto:
          type: integer
          description: >-
            Squares where white makes a four and so, with gain of time, builds a new threat in
            another line.
        dlastx:
          type: integer
          description: >-
            Squares where black builds a new threat in another line with gain of time, but only if
            open threes serve as well as fours.
        dlasto:
          type: integer
          description: >-
            Squares where white builds a new threat in another line with gain of time, but only if
            open threes serve as well as fours.
        maxRCx:
          type: integer
          description: >-
            The value of black's best square, from 0 to 50: 35 is a four, 48 an open four and 50 a
            five.
        maxRCo:
          type: integer
          description: >-
            The value of white's best square, from 0 to 50: 35 is a four, 48 an open four and 50 a
            five.
        topRC:
          type: integer
          description: >-
            One more than the value of either side's best square, at most 50: the mark that the
            last analysis gives its move.
    OthelloCounters:
      type: object
      description: The counters of `othello`.
      additionalProperties: false
      required:
        [black_discs, black_mobility, black_frontier, black_stable, black_corners, white_discs,
         white_mobility, white_frontier, white_stable, white_corners, empties, parity, odd_regions]
      properties:
        black_discs:
          type: integer
          description: Black's discs on the board.
        black_mobility:
          type: integer
          description: The squares where black could place a disc, whoever is to move.
        black_frontier:
          type: integer
          description: Black's discs that are next to an empty square, diagonals included.
        black_stable:
          type: integer
          description: >-
            Black's discs that can never flip, because each of their four lines is full or has the
            rim or a stable black disc next to them.
        black_corners:
          type: integer
          description: The corners that black holds.
        white_discs:
          type: integer
          description: White's discs on the board.
        white_mobility:
          type: integer
          description: The squares where white could place a disc, whoever is to move.
        white_frontier:
          type: integer
          description: White's discs that are next to an empty square, diagonals included.
        white_stable:
          type: integer
          description: White's discs that can never flip, counted as black's are.
        white_corners:
          type: integer
          description: The corners that white holds.
        empties:
          type: integer
          description: The empty squares.
        parity:
          type: integer
          description: >-
            Who places the last disc if there is no further pass: 1 for black, -1 for white, 0 once
            the game is over.
        odd_regions:
          type: integer
          description: >-
            The connected areas, diagonals included, with an odd number of empty squares: whoever
            plays first in one may also play last there.
    MingMangCounters:
      type: object
      description: The counters of `ming_mang`.
      additionalProperties: false
      required:
        [white_pieces, white_mobility, white_capturing_moves, white_in_danger, black_pieces,
         black_mobility, black_capturing_moves, black_in_danger, quiet_plies]
      properties:
        white_pieces:
          type: integer
          description: The pieces of white on the board.
        white_mobility:
          type: integer
          description: The moves open to white, whoever is to move.
        white_capturing_moves:
          type: integer
          description: How many of the moves open to white capture.
        white_in_danger:
          type: integer
          description: The pieces of white that one enemy move could capture.
        black_pieces:
          type: integer
          description: The pieces of black on the board.
        black_mobility:
          type: integer
          description: The moves open to black, whoever is to move.
        black_capturing_moves:
          type: integer
          description: How many of the moves open to black capture.
        black_in_danger:
          type: integer
          description: The pieces of black that one enemy move could capture.
        quiet_plies:
          type: integer
          description: Plies since the last conversion; at 100 the side with more pieces wins.
    HasamiShogiCounters:
      type: object
      description: The counters of `hasami_shogi`.
      additionalProperties: false
      required:
        [black_pieces, black_mobility, black_capturing_moves, black_in_danger, white_pieces,
         white_mobility, white_capturing_moves, white_in_danger, black_captures, white_captures,
         quiet_plies]
      properties:
        black_pieces:
          type: integer
          description: The pieces of black on the board.
        black_mobility:
          type: integer
          description: The moves open to black, whoever is to move.
        black_capturing_moves:
          type: integer
          description: How many of the moves open to black capture.
        black_in_danger:
          type: integer
          description: The pieces of black that one enemy move could capture.
        white_pieces:
          type: integer
          description: The pieces of white on the board.
        white_mobility:
          type: integer
          description: The moves open to white, whoever is to move.
        white_capturing_moves:
          type: integer
          description: How many of the moves open to white capture.
        white_in_danger:
          type: integer
          description: The pieces of white that one enemy move could capture.
        black_captures:
          type: integer
          description: The pieces that black has captured, dead ones too.
        white_captures:
          type: integer
          description: The pieces that white has captured, dead ones too.
        quiet_plies:
          type: integer
          description: Plies since the last capture; at 100 the game is a draw.
    SeegaCounters:
      type: object
      description: The counters of `seega`.
      additionalProperties: false
      required:
        [white_pieces, white_mobility, white_capturing_moves, white_in_danger, black_pieces,
         black_mobility, black_capturing_moves, black_in_danger, white_in_hand, black_in_hand,
         quiet_turns]
      properties:
        white_pieces:
          type: integer
          description: The pieces of white on the board.
        white_mobility:
          type: integer
          description: The moves open to white, whoever is to move.
        white_capturing_moves:
          type: integer
          description: How many of the moves open to white capture.
        white_in_danger:
          type: integer
          description: The pieces of white that one enemy move could capture.
        black_pieces:
          type: integer
          description: The pieces of black on the board.
        black_mobility:
          type: integer
          description: The moves open to black, whoever is to move.
        black_capturing_moves:
          type: integer
          description: How many of the moves open to black capture.
        black_in_danger:
          type: integer
          description: The pieces of black that one enemy move could capture.
        white_in_hand:
          type: integer
          description: The pieces that white has yet to place.
        black_in_hand:
          type: integer
          description: The pieces that black has yet to place.
        quiet_turns:
          type: integer
          description: Turns since the last capture; at 40 the side with more pieces wins.
    TaflCounters:
      type: object
      description: The counters of `tafl`.
      additionalProperties: false
      required:
        [attackers_pieces, attackers_mobility, attackers_capturing_moves, attackers_in_danger,
         defenders_pieces, defenders_mobility, defenders_capturing_moves, defenders_in_danger,
         king_routes, king_mobility, king_attackers]
      properties:
        attackers_pieces:
          type: integer
          description: The pieces of attackers on the board.
        attackers_mobility:
          type: integer
          description: The moves open to attackers, whoever is to move.
        attackers_capturing_moves:
          type: integer
          description: How many of the moves open to attackers capture.
        attackers_in_danger:
          type: integer
          description: The pieces of attackers that one enemy move could capture.
        defenders_pieces:
          type: integer
          description: The pieces of defenders on the board.
        defenders_mobility:
          type: integer
          description: The moves open to defenders, whoever is to move.
        defenders_capturing_moves:
          type: integer
          description: How many of the moves open to defenders capture.
        defenders_in_danger:
          type: integer
          description: The pieces of defenders that one enemy move could capture.
        king_routes:
          type: integer
          description: The escape squares that the king could reach in one move.
        king_mobility:
          type: integer
          description: The moves open to the king, whoever is to move.
        king_attackers:
          type: integer
          description: The attackers next to the king.
    GoCounters:
      type: object
      description: The counters of `go`.
      additionalProperties: false
      required:
        [black_stones, black_groups, black_liberties, black_groups_in_atari, black_prisoners,
         black_territory, black_area, white_stones, white_groups, white_liberties,
         white_groups_in_atari, white_prisoners, white_territory, white_area, neutral, komi,
         handicap_points, lead]
      properties:
        black_stones:
          type: integer
          description: The stones of black on the board.
        black_groups:
          type: integer
          description: The groups of black.
        black_liberties:
          type: integer
          description: The empty points next to a stone of black.
        black_groups_in_atari:
          type: integer
          description: The groups of black that have one liberty.
        black_prisoners:
          type: integer
          description: The stones that black has captured.
        black_territory:
          type: integer
          description: The points of the empty regions that border only black.
        black_area:
          type: integer
          description: The stones and the territory of black, without dead stones.
        white_stones:
          type: integer
          description: The stones of white on the board.
        white_groups:
          type: integer
          description: The groups of white.
        white_liberties:
          type: integer
          description: The empty points next to a stone of white.
        white_groups_in_atari:
          type: integer
          description: The groups of white that have one liberty.
        white_prisoners:
          type: integer
          description: The stones that white has captured.
        white_territory:
          type: integer
          description: The points of the empty regions that border only white.
        white_area:
          type: integer
          description: The stones and the territory of white, without dead stones.
        neutral:
          type: integer
          description: The empty points that count for neither side.
        komi:
          type: number
          description: The points that white adds to its count.
        handicap_points:
          type: integer
          description: The points that white adds for black's handicap stones.
        lead:
          type: number
          description: Black's count less white's. Until the game is over, every stone counts as alive.
    GoGroup:
      type: object
      description: In go, stones of one side that are joined along the lines.
      additionalProperties: false
      required: [side, stones, liberties]
      properties:
        side: { $ref: "#/components/schemas/Side" }
        stones: { $ref: "#/components/schemas/Squares" }
        liberties: { $ref: "#/components/schemas/Squares" }
    Dead:
      $ref: "#/components/schemas/Squares"
      description: In go, the stones that are counted as dead. Empty until the game is over.
    Area:
      type: array
      description: >-
        In go, rows from the top: 1 for a point that counts for black, -1 for white and 0 for
        neither. Until the game is over, every stone counts as alive.
      items: { type: array, items: { type: integer, minimum: -1, maximum: 1 } }
    Ownership:
      type: array
      description: >-
        In go, rows from the top: from 100 for a point that black is sure to get to -100 for
        one that white is. In a finished game, 100 times `area`.
      items: { type: array, items: { type: integer, minimum: -100, maximum: 100 } }
    OrdoCounters:
      type: object
      description: The counters of `ordo`.
      additionalProperties: false
      required:
        [white_pieces, white_groups, white_cut_pieces, white_mobility, white_ordo_moves,
         white_capturing_moves, white_in_danger, white_distance, black_pieces, black_groups,
         black_cut_pieces, black_mobility, black_ordo_moves, black_capturing_moves, black_in_danger,
         black_distance]
      properties:
        white_pieces:
          type: integer
          description: The pieces of white on the board.
        white_groups:
          type: integer
          description: The groups that they form; with more than one, white must reconnect.
        white_cut_pieces:
          type: integer
          description: The pieces of white whose capture would split their group.
        white_mobility:
          type: integer
          description: The moves open to white at the start of a turn, whoever is to move.
        white_ordo_moves:
          type: integer
          description: How many of the moves open to white are ordo moves.
        white_capturing_moves:
          type: integer
          description: How many of the moves open to white capture.
        white_in_danger:
          type: integer
          description: The pieces of white that one enemy move could land on.
        white_distance:
          type: integer
          description: The ranks from the foremost piece of white to the far rank; 8 with none.
        black_pieces:
          type: integer
          description: The pieces of black on the board.
        black_groups:
          type: integer
          description: The groups that they form; with more than one, black must reconnect.
        black_cut_pieces:
          type: integer
          description: The pieces of black whose capture would split their group.
        black_mobility:
          type: integer
          description: The moves open to black at the start of a turn, whoever is to move.
        black_ordo_moves:
          type: integer
          description: How many of the moves open to black are ordo moves.
        black_capturing_moves:
          type: integer
          description: How many of the moves open to black capture.
        black_in_danger:
          type: integer
          description: The pieces of black that one enemy move could land on.
        black_distance:
          type: integer
          description: The ranks from the foremost piece of black to the far rank; 8 with none.
    OrdoGroup:
      type: object
      description: In ordo, pieces of one side that touch at sides or corners.
      additionalProperties: false
      required: [side, squares]
      properties:
        side: { $ref: "#/components/schemas/Side" }
        squares: { $ref: "#/components/schemas/Squares" }
    Groups:
      type: array
      description: Both sides' groups, in a game that has them.
      items:
        oneOf:
          - $ref: "#/components/schemas/GoGroup"
          - $ref: "#/components/schemas/OrdoGroup"
    CutPieces:
      $ref: "#/components/schemas/Squares"
      description: In ordo, both sides' pieces whose capture would split their group.
    Due:
      type: [string, "null"]
      enum: [reconnect, forward, null]
      description: >-
        In ordo, what the side to move is bound to do: `reconnect` its split group, or move
        `forward` after a sideways move of the rule `x`.
    SenetCounters:
      type: object
      description: The counters of `senet`.
      additionalProperties: false
      required:
        [x_pieces, o_pieces, x_off, o_off, x_distance, o_distance, x_pairs, o_pairs, x_protected,
         o_protected, x_exposed, o_exposed, x_in_danger, o_in_danger, win_chance]
      properties:
        x_pieces:
          type: integer
          description: The pieces of x on the track.
        o_pieces:
          type: integer
          description: The pieces of o on the track.
        x_off:
          type: integer
          description: The pieces that x has borne off.
        o_off:
          type: integer
          description: The pieces that o has borne off.
        x_distance:
          type: integer
          description: The squares that the pieces of x have left to go, added up.
        o_distance:
          type: integer
          description: The squares that the pieces of o have left to go, added up.
        x_pairs:
          type: integer
          description: The pairs of neighbours of x; three in a row are two.
        o_pairs:
          type: integer
          description: The pairs of neighbours of o; three in a row are two.
        x_protected:
          type: integer
          description: The pieces of x that a neighbour protects from a hit.
        o_protected:
          type: integer
          description: The pieces of o that a neighbour protects from a hit.
        x_exposed:
          type: integer
          description: The pieces of x that are not protected, on squares where hits are made.
        o_exposed:
          type: integer
          description: The pieces of o that are not protected, on squares where hits are made.
        x_in_danger:
          type: integer
          description: The exposed pieces of x that the other side could hit with some throw.
        o_in_danger:
          type: integer
          description: The exposed pieces of o that the other side could hit with some throw.
        win_chance:
          type: number
          minimum: 0
          maximum: 1
          description: The chance that x wins, one move ahead; exact with up to three pieces left.
    TrackSquare:
      type: integer
      minimum: 1
      maximum: 30
      description: A square of senet's track.
    TrackSquares:
      description: Squares of senet's track, as one string (`5 8`) or a list.
      oneOf:
        - type: string
        - type: array
          items:
            oneOf:
              - $ref: "#/components/schemas/TrackSquare"
              - type: string
              - $ref: "#/components/schemas/Point"
    Throw:
      type: [integer, "null"]
      minimum: 1
      maximum: 5
      description: >-
        In senet, what the side to move has thrown after `moves`; null while it has yet to throw. An
        analysis also takes it from `only_moves`.
    Probability:
      type: number
      minimum: 0
      maximum: 1
      description: The chance of this throw.
    Protected:
      type: array
      description: In senet, both sides' pieces that cannot be hit because of a neighbour.
      items: { $ref: "#/components/schemas/TrackSquare" }
    ByThrow:
      type: array
      description: >-
        In senet, the answer to each of the five throws. `best_move` is then null, `lines` is empty
        and `win_rate` is the weighted mean of these. The five share one budget, and `multipv`
        applies to each. Empty once the throw is known or the game is over.
      items:
        type: object
        description: The answer to one throw.
        additionalProperties: false
        required:
          [throw, probability, best_move, best_point, explanation, score, win_rate, forced_win,
           lines]
        properties:
          throw: { $ref: "#/components/schemas/Throw" }
          probability: { $ref: "#/components/schemas/Probability" }
          best_move: { $ref: "#/components/schemas/Move" }
          best_point: { $ref: "#/components/schemas/BestPoint" }
          explanation: { type: string, description: A sentence on what `best_move` does. }
          score: { $ref: "#/components/schemas/Score" }
          win_rate: { $ref: "#/components/schemas/WinRate" }
          forced_win: { $ref: "#/components/schemas/ForcedWin" }
          lines: { $ref: "#/components/schemas/Lines" }
    Throws:
      type: array
      description: >-
        In senet, what the side to move may throw. Empty once the throw is known or the game is over.
      items:
        type: object
        description: One throw and its odds.
        additionalProperties: false
        required: [throw, probability]
        properties:
          throw: { $ref: "#/components/schemas/Throw" }
          probability: { $ref: "#/components/schemas/Probability" }
    Track:
      type: array
      description: In senet, the squares as they are drawn, in rows from the top.
      items:
        type: array
        items: { $ref: "#/components/schemas/TrackSquare" }
    Houses:
      type: array
      description: In senet, the squares that have rules of their own.
      items:
        type: object
        description: One house.
        additionalProperties: false
        required: [square, name]
        properties:
          square: { $ref: "#/components/schemas/TrackSquare" }
          name:
            type: string
            enum: [rebirth, beauty, water, three, two, one]
            description: The final houses are named after the throw that bears off from them.
    KriegspielCounters:
      type: object
      description: The counters of `kriegspiel`.
      additionalProperties: false
      required:
        [north_units, north_online, north_offline, north_relays, north_arsenals, north_lit_squares,
         north_in_danger, south_units, south_online, south_offline, south_relays, south_arsenals,
         south_lit_squares, south_in_danger, moves_left, quiet_turns]
      properties:
        north_units:
          type: integer
          description: The units of north on the board, relays included.
        north_online:
          type: integer
          description: The units of north that are in communication with an arsenal.
        north_offline:
          type: integer
          description: The units of north that are cut off.
        north_relays:
          type: integer
          description: The relays that north has left.
        north_arsenals:
          type: integer
          description: The arsenals that north has left.
        north_lit_squares:
          type: integer
          description: The squares on the lines of communication of north.
        north_in_danger:
          type: integer
          description: The units of north that an attack would destroy, as things stand.
        south_units:
          type: integer
          description: The units of south on the board, relays included.
        south_online:
          type: integer
          description: The units of south that are in communication with an arsenal.
        south_offline:
          type: integer
          description: The units of south that are cut off.
        south_relays:
          type: integer
          description: The relays that south has left.
        south_arsenals:
          type: integer
          description: The arsenals that south has left.
        south_lit_squares:
          type: integer
          description: The squares on the lines of communication of south.
        south_in_danger:
          type: integer
          description: The units of south that an attack would destroy, as things stand.
        moves_left:
          type: integer
          description: How many more units may move in this turn.
        quiet_turns:
          type: integer
          description: The turns since a unit or an arsenal was destroyed; 100 are a draw.
    Terrain:
      type: array
      description: >-
        In kriegspiel, rows from the top: `#` for a mountain, `=` a pass, `+` a fort, `@` an arsenal
        that stands, and `.` for any other square.
      items: { type: string }
    Arsenals:
      type: array
      description: In kriegspiel, all four arsenals.
      items:
        type: object
        description: One arsenal.
        additionalProperties: false
        required: [side, square, status]
        properties:
          side: { $ref: "#/components/schemas/Side" }
          square: { $ref: "#/components/schemas/Move" }
          status:
            type: string
            enum: [standing, destroyed]
            description: An enemy combat unit destroys it for good by moving there.
    Rays:
      type: array
      description: In kriegspiel, both sides' lines of communication.
      items:
        type: object
        description: A straight line from an arsenal or a lit relay.
        additionalProperties: false
        required: [side, from, to, cut_by]
        properties:
          side: { $ref: "#/components/schemas/Side" }
          from:
            type: string
            description: The square of its source.
          to:
            type: string
            description: The last square that it lights; `from` if it is cut at once.
          cut_by:
            type: [string, "null"]
            description: The square of the enemy unit that stops it, if one does.
    Lit:
      type: array
      description: >-
        In kriegspiel, rows from the top: 1 for a square that north lights, 2 for south, 3 for both
        and 0 for neither.
      items: { type: array, items: { type: integer, minimum: 0, maximum: 3 } }
    Offline:
      $ref: "#/components/schemas/Squares"
      description: In kriegspiel, both sides' units that are cut off.
    Moved:
      $ref: "#/components/schemas/Squares"
      description: In kriegspiel, the units that have moved in this turn.
    Retreat:
      type: [string, "null"]
      description: In kriegspiel, the square of the unit that must move first.
    Targets:
      type: array
      description: In kriegspiel, each unit of either side that an online enemy bears on.
      items:
        type: object
        description: An attack on one unit, as things stand.
        additionalProperties: false
        required: [side, square, attack, defence, result]
        properties:
          side:
            $ref: "#/components/schemas/Side"
            description: The target's owner.
          square: { $ref: "#/components/schemas/Move" }
          attack:
            type: integer
            description: That of the enemies who bear on it, any charge included.
          defence:
            type: integer
            description: Its own, and that of the friends who bear on it.
          result:
            type: string
            enum: [none, retreat, destroyed]
            description: A unit that would have no retreat is `destroyed`.
    CounterSquares:
      type: object
      description: >-
        The squares behind each counter, in reading order: for `threex` and `threeo` the threes'
        stones, and for `maxRCx`, `maxRCo` and `topRC` the squares of the highest value.
      additionalProperties: false
      required:
        [threex, threeo, n_xm, n_om, n_xcici, n_ocici, n_xmci, n_omci, n_xmm, n_omm, last_mx,
         last_mo, delastx, delasto, dlastx, dlasto, maxRCx, maxRCo, topRC]
      properties:
        threex: { $ref: "#/components/schemas/Squares" }
        threeo: { $ref: "#/components/schemas/Squares" }
        n_xm: { $ref: "#/components/schemas/Squares" }
        n_om: { $ref: "#/components/schemas/Squares" }
        n_xcici: { $ref: "#/components/schemas/Squares" }
        n_ocici: { $ref: "#/components/schemas/Squares" }
        n_xmci: { $ref: "#/components/schemas/Squares" }
        n_omci: { $ref: "#/components/schemas/Squares" }
        n_xmm: { $ref: "#/components/schemas/Squares" }
        n_omm: { $ref: "#/components/schemas/Squares" }
        last_mx: { $ref: "#/components/schemas/Squares" }
        last_mo: { $ref: "#/components/schemas/Squares" }
        delastx: { $ref: "#/components/schemas/Squares" }
        delasto: { $ref: "#/components/schemas/Squares" }
        dlastx: { $ref: "#/components/schemas/Squares" }
        dlasto: { $ref: "#/components/schemas/Squares" }
        maxRCx: { $ref: "#/components/schemas/Squares" }
        maxRCo: { $ref: "#/components/schemas/Squares" }
        topRC: { $ref: "#/components/schemas/Squares" }
    Grid:
      type: array
      description: A number for each square, in rows from the top. An occupied square holds 0.
      items:
        type: array
        items: { type: integer }
    Boards:
      type: object
      description: The ten arrays of gomoku's classic engine.
      additionalProperties: false
      required: [xRCboard, oRCboard, flagx, flago, lastMx, lastMo, xmoves, omoves, xDilay, oDilay]
      properties:
        xRCboard:
          $ref: "#/components/schemas/Grid"
          description: >-
            What a black stone would be worth here, from 0 to 50. The last analysis marks its move
            with `topRC` in the array of the side to move.
        oRCboard:
          $ref: "#/components/schemas/Grid"
          description: The same for white.
        flagx:
          $ref: "#/components/schemas/Grid"
          description: >-
            The sum over the four lines of what a black stone would make: 1000 for a four, 101 for a
            solid open three, 102 for a split one, 100 for a closed three and 10 for an open two.
        flago:
          $ref: "#/components/schemas/Grid"
          description: The same for white.
        lastMx:
          $ref: "#/components/schemas/Grid"
          description: The lines in which a black stone would make a three, open or closed.
        lastMo:
          $ref: "#/components/schemas/Grid"
          description: The same for white.
        xmoves:
          $ref: "#/components/schemas/Grid"
          description: >-
            Black's forcing move here: the lowest orientation (1 horizontal, 2 vertical, 3 falling,
            4 rising) that makes a four, or else ten times the lowest that makes an open three.
        omoves:
          $ref: "#/components/schemas/Grid"
          description: The same for white.
        xDilay:
          $ref: "#/components/schemas/Grid"
          description: >-
            The orientations in which this is a delay position of black's: a forcing move in one
            line that helps to build a threat in another.
        oDilay:
          $ref: "#/components/schemas/Grid"
          description: The same for white.
    Classic:
      type: [object, "null"]
      description: In gomoku, the classic engine's choice; null once the game is over.
      additionalProperties: false
      required: [move, reason]
      properties:
        move: { $ref: "#/components/schemas/Move" }
        reason:
          type: string
          description: The rule that chose the move.
          enum:
            [opening, win, attack, block_five, defend, four_three, own_delay, dilemma_1, dilemma_2,
             dilemma_3, dilemma_4, block_delay, block_m, pass]
    Threat:
      type: object
      description: A threat on the board, as a player would point it out.
      additionalProperties: false
      required: [side, kind, stones, squares]
      properties:
        side: { $ref: "#/components/schemas/Side" }
        kind:
          type: string
          enum: [four, open_four, open_three, double_four, four_three, double_three]
          description: The first three stand on the board; the rest are one move away.
        stones:
          $ref: "#/components/schemas/Squares"
          description: The stones that make it.
        squares:
          $ref: "#/components/schemas/Squares"
          description: The empty squares that complete it.

    # Answers.
    Analysis:
      type: object
      description: >-
        `engine: classic` leaves out `score`, the rates, `forced_win`, `lines` and `search`. In a
        finished game there is no move, and `win_rate` is 1, 0 or 0.5.
      additionalProperties: false
      required:
        [game, rule, size, engine, assumed, to_move, status, winner, best_move, best_point,
         explanation, counters]
      if: { $ref: "#/components/schemas/OfGomoku" }
      then:
        required: [winning_line, classic, threats, forbidden, forbidden_reasons, forbidden_stones]
        properties:
          winning_line: { $ref: "#/components/schemas/WinningLine" }
          classic: { $ref: "#/components/schemas/Classic" }
          threats: { type: array, description: Both sides' threats. }
          forbidden: { $ref: "#/components/schemas/Forbidden" }
          forbidden_reasons: { $ref: "#/components/schemas/ForbiddenReasons" }
          forbidden_stones: { $ref: "#/components/schemas/ForbiddenStones" }
      dependentRequired:
        search: [score, win_rate, forced_win, lines, advice]
        boards: [counter_squares]
      properties:
        game: { $ref: "#/components/schemas/Game" }
        rule: { $ref: "#/components/schemas/Rule" }
        size: { $ref: "#/components/schemas/Size" }
        engine: { $ref: "#/components/schemas/Engine" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        to_move: { $ref: "#/components/schemas/ToMove" }
        status: { $ref: "#/components/schemas/Status" }
        winner: { $ref: "#/components/schemas/Winner" }
        dead: { $ref: "#/components/schemas/Dead" }
        winning_line: { $ref: "#/components/schemas/WinningLine" }
        opening: { $ref: "#/components/schemas/Opening" }
        opening_rule: { $ref: "#/components/schemas/OpeningRule" }
        player: { $ref: "#/components/schemas/Player" }
        task: { $ref: "#/components/schemas/Task" }
        players: { $ref: "#/components/schemas/Players" }
        offers: { $ref: "#/components/schemas/Offers" }
        best_move: { $ref: "#/components/schemas/BestMove" }
        best_point: { $ref: "#/components/schemas/BestPoint" }
        explanation:
          type: string
          description: >-
            A sentence on what `best_move` makes, blocks or forces, or how the game ended. Its
            wording may change between releases.
        score:
          type: [integer, "null"]
          description: The score of the first line, or of all throws; null once the game is over.
        win_rate: { $ref: "#/components/schemas/WinRate" }
        draw_rate: { $ref: "#/components/schemas/DrawRate" }
        forced_win: { $ref: "#/components/schemas/ForcedWin" }
        lines: { $ref: "#/components/schemas/Lines" }
        advice:
          type: [string, "null"]
          enum: [play, resign, offer_draw, null]
          description: >-
            For the mover, at full strength whatever the request's level and moves: `resign` below a
            1% chance, and `offer_draw` where the best line ends in a draw or `draw_rate` is 0.9 or
            more. A forced move on a clock gets only a glance, so a deep loss shows a move later. Null
            once the game is over.
        search: { $ref: "#/components/schemas/Search" }
        counters: { $ref: "#/components/schemas/Counters" }
        groups: { $ref: "#/components/schemas/Groups" }
        area: { $ref: "#/components/schemas/Area" }
        ownership: { $ref: "#/components/schemas/Ownership" }
        cut_pieces: { $ref: "#/components/schemas/CutPieces" }
        due: { $ref: "#/components/schemas/Due" }
        throw: { $ref: "#/components/schemas/Throw" }
        by_throw: { $ref: "#/components/schemas/ByThrow" }
        protected: { $ref: "#/components/schemas/Protected" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        arsenals: { $ref: "#/components/schemas/Arsenals" }
        rays: { $ref: "#/components/schemas/Rays" }
        lit: { $ref: "#/components/schemas/Lit" }
        offline: { $ref: "#/components/schemas/Offline" }
        moved: { $ref: "#/components/schemas/Moved" }
        retreat: { $ref: "#/components/schemas/Retreat" }
        targets: { $ref: "#/components/schemas/Targets" }
        classic: { $ref: "#/components/schemas/Classic" }
        threats:
          type: array
          description: In gomoku, both sides' threats. Empty once the game is over.
          items: { $ref: "#/components/schemas/Threat" }
        forbidden: { $ref: "#/components/schemas/Forbidden" }
        forbidden_reasons: { $ref: "#/components/schemas/ForbiddenReasons" }
        forbidden_stones: { $ref: "#/components/schemas/ForbiddenStones" }
        boards: { $ref: "#/components/schemas/Boards" }
        counter_squares: { $ref: "#/components/schemas/CounterSquares" }
    Progress:
      type: object
      description: An analysis so far.
      additionalProperties: false
      required:
        [game, rule, size, best_move, best_point, score, win_rate, forced_win, lines, search]
      properties:
        game: { $ref: "#/components/schemas/Game" }
        rule: { $ref: "#/components/schemas/Rule" }
        size: { $ref: "#/components/schemas/Size" }
        best_move: { $ref: "#/components/schemas/BestMove" }
        best_point: { $ref: "#/components/schemas/BestPoint" }
        score: { $ref: "#/components/schemas/Score" }
        win_rate: { $ref: "#/components/schemas/WinRate" }
        draw_rate: { $ref: "#/components/schemas/DrawRate" }
        forced_win: { $ref: "#/components/schemas/ForcedWin" }
        lines: { $ref: "#/components/schemas/Lines" }
        by_throw: { $ref: "#/components/schemas/ByThrow" }
        search: { $ref: "#/components/schemas/Search" }
    Position:
      type: object
      description: A position after its moves.
      additionalProperties: false
      required:
        [game, rule, size, assumed, to_move, status, winner, board, state, counters, moves, setup,
         legal_moves, game_count, info]
      if: { $ref: "#/components/schemas/OfGomoku" }
      then:
        required: [winning_line, forbidden, forbidden_reasons, forbidden_stones]
        properties:
          winning_line: { $ref: "#/components/schemas/WinningLine" }
          forbidden: { $ref: "#/components/schemas/Forbidden" }
          forbidden_reasons: { $ref: "#/components/schemas/ForbiddenReasons" }
          forbidden_stones: { $ref: "#/components/schemas/ForbiddenStones" }
      properties:
        game: { $ref: "#/components/schemas/Game" }
        rule: { $ref: "#/components/schemas/Rule" }
        size: { $ref: "#/components/schemas/Size" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        to_move: { $ref: "#/components/schemas/ToMove" }
        status: { $ref: "#/components/schemas/Status" }
        winner: { $ref: "#/components/schemas/Winner" }
        dead: { $ref: "#/components/schemas/Dead" }
        winning_line: { $ref: "#/components/schemas/WinningLine" }
        opening: { $ref: "#/components/schemas/Opening" }
        opening_rule: { $ref: "#/components/schemas/OpeningRule" }
        player: { $ref: "#/components/schemas/Player" }
        task: { $ref: "#/components/schemas/Task" }
        players: { $ref: "#/components/schemas/Players" }
        offers: { $ref: "#/components/schemas/Offers" }
        board: { $ref: "#/components/schemas/Rows" }
        state: { $ref: "#/components/schemas/State" }
        counters: { $ref: "#/components/schemas/Counters" }
        groups: { $ref: "#/components/schemas/Groups" }
        area: { $ref: "#/components/schemas/Area" }
        cut_pieces: { $ref: "#/components/schemas/CutPieces" }
        due: { $ref: "#/components/schemas/Due" }
        forbidden: { $ref: "#/components/schemas/Forbidden" }
        forbidden_reasons: { $ref: "#/components/schemas/ForbiddenReasons" }
        forbidden_stones: { $ref: "#/components/schemas/ForbiddenStones" }
        throw: { $ref: "#/components/schemas/Throw" }
        throws: { $ref: "#/components/schemas/Throws" }
        protected: { $ref: "#/components/schemas/Protected" }
        terrain: { $ref: "#/components/schemas/Terrain" }
        arsenals: { $ref: "#/components/schemas/Arsenals" }
        rays: { $ref: "#/components/schemas/Rays" }
        lit: { $ref: "#/components/schemas/Lit" }
        offline: { $ref: "#/components/schemas/Offline" }
        moved: { $ref: "#/components/schemas/Moved" }
        retreat: { $ref: "#/components/schemas/Retreat" }
        targets: { $ref: "#/components/schemas/Targets" }
        track: { $ref: "#/components/schemas/Track" }
        houses: { $ref: "#/components/schemas/Houses" }
        moves:
          type: array
          description: The moves as they were read.
          items: { $ref: "#/components/schemas/Move" }
        setup:
          type: [object, "null"]
          description: The position before `moves`; null when the game starts in the usual way.
          additionalProperties: false
          required: [board, state, to_move]
          properties:
            board: { $ref: "#/components/schemas/Rows" }
            state: { $ref: "#/components/schemas/State" }
            to_move:
              type: [string, "null"]
              description: Who moves first; null if the set-up is a finished game.
        legal_moves:
          type: array
          description: >-
            Never a forbidden square. Renju's `pass` is always accepted, but is listed only when no
            square is legal or when it would draw. Before a throw, the moves of every throw. Empty once the game
            is over.
          items: { $ref: "#/components/schemas/Move" }
        record:
          type: string
          description: The game in the format that `export` names.
        game_count: { $ref: "#/components/schemas/GameCount" }
        info: { $ref: "#/components/schemas/Info" }
        tree:
          type: array
          description: The game's nodes, with the root first.
          items: { $ref: "#/components/schemas/TreeNode" }
    ProvedMoves:
      type: array
      description: Moves, each with the win that it starts or allows; the shortest first.
      items:
        type: object
        additionalProperties: false
        required: [move, plies, line]
        properties:
          move: { $ref: "#/components/schemas/Move" }
          plies: { type: integer, description: "Counted like `line`, from the winner's first move." }
          line:
            type: array
            items: { $ref: "#/components/schemas/Move" }
    Solution:
      type: object
      description: What the solver proved for the side to move or, with `defend`, its opponent.
      additionalProperties: false
      required:
        [game, rule, size, method, assumed, to_move, status, winner, winning_line, result,
         best_move, best_point, plies, line, search]
      properties:
        game: { $ref: "#/components/schemas/Game" }
        rule: { $ref: "#/components/schemas/Rule" }
        size: { $ref: "#/components/schemas/Size" }
        method: { $ref: "#/components/schemas/Method" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        to_move: { $ref: "#/components/schemas/ToMove" }
        status: { $ref: "#/components/schemas/Status" }
        winner: { $ref: "#/components/schemas/Winner" }
        winning_line: { $ref: "#/components/schemas/WinningLine" }
        opening: { $ref: "#/components/schemas/Opening" }
        opening_rule: { $ref: "#/components/schemas/OpeningRule" }
        player: { $ref: "#/components/schemas/Player" }
        task: { $ref: "#/components/schemas/Task" }
        players: { $ref: "#/components/schemas/Players" }
        offers: { $ref: "#/components/schemas/Offers" }
        result:
          type: string
          enum: [win, none, unknown]
          description: >-
            `win`: against every defence. `none`: it is proved that this method has no win, as in a
            finished game. `unknown`: the budget ran out.
        best_move: { $ref: "#/components/schemas/BestMove" }
        best_point: { $ref: "#/components/schemas/BestPoint" }
        plies:
          type: [integer, "null"]
          description: Of a win. No defence lasts longer than this, the five included.
        line:
          type: array
          description: Of a win, one line of play that ends the game; otherwise empty.
          items: { $ref: "#/components/schemas/Move" }
        wins:
          $ref: "#/components/schemas/ProvedMoves"
          description: With `all`, every first move that is proved to win.
        complete:
          type: boolean
          description: With `all`, whether every other move (of `only_moves`) is proved not to.
        defences:
          type: array
          description: With `defend`, the moves after which the opponent has no win by this method.
          items: { $ref: "#/components/schemas/Move" }
        undecided:
          type: array
          description: >-
            With `defend`, the moves that the budget left open. Every other move (of `only_moves`)
            is proved to lose.
          items: { $ref: "#/components/schemas/Move" }
        refutations:
          $ref: "#/components/schemas/ProvedMoves"
          description: >-
            With `defend` and `only_moves`, each of them that loses. Its `line` starts with the
            opponent's reply.
        search:
          type: object
          description: The work behind the result.
          additionalProperties: false
          required: [nodes, time_ms, queued_ms, stopped_by]
          properties:
            nodes: { $ref: "#/components/schemas/NodesSearched" }
            time_ms: { $ref: "#/components/schemas/SearchTime" }
            queued_ms: { $ref: "#/components/schemas/QueuedTime" }
            stopped_by: { $ref: "#/components/schemas/StoppedBy" }
    ReviewedMove:
      description: One move of a review.
      oneOf:
        - $ref: "#/components/schemas/JudgedMove"
        - $ref: "#/components/schemas/UnreviewedMove"
    JudgedMove:
      type: object
      description: A move with its verdict. Its figures are the first mover's.
      additionalProperties: false
      required:
        [number, move, side, verdict, loss, score, win_rate, forced_win, best_move, best_score,
         best_win_rate, pv, refutation, explanation, counters]
      properties:
        number: { type: integer, minimum: 1, description: Its place in the game. }
        move: { $ref: "#/components/schemas/Move" }
        side:
          $ref: "#/components/schemas/Side"
          description: Who moved; under an opening rule, the colour of this stone or the next.
        verdict:
          type: string
          enum: [opening, best, good, inaccuracy, mistake, blunder, missed_win]
          description: >-
            `opening`: a move under an opening rule, or one of a named opening's three stones. It is
            not judged: it is its own `best_move`, and has the figures of the opening's end.
            `best`: the search found none better. `missed_win`: a proved win was let go, a deeper
            search finds none after the move, and `loss` is 0.02 or more. Otherwise by
            `loss`: an `inaccuracy` from 0.05, a `mistake` from 0.15 and a `blunder` from 0.3. A
            move that allows a forced win that `best_move` does not is a `blunder` from 0.01, and
            an `inaccuracy` below that. Othello and go have no such exception, and count the margin
            too: in othello from 4, 12 and 24 discs, and in go from 3, 9 and 18 points.
        loss:
          type: number
          minimum: 0
          maximum: 1
          description: The mover's drop in win rate against `best_move`.
        points_lost:
          type: number
          minimum: 0
          description: >-
            Only in go and othello: the mover's drop in the final margin against `best_move`, in
            points or discs.
        score:
          $ref: "#/components/schemas/Score"
          description: The score after this move.
        win_rate:
          $ref: "#/components/schemas/WinRate"
          description: >-
            The win rate after this move. Unless a throw comes between, it is the next move's
            `best_win_rate`.
        forced_win:
          $ref: "#/components/schemas/ForcedWin"
          description: A win by force after this move, which its `plies` include.
        best_move:
          $ref: "#/components/schemas/Move"
          description: The best move in its place, which may be the move itself.
        best_score:
          $ref: "#/components/schemas/Score"
          description: The score after `best_move`.
        best_win_rate:
          $ref: "#/components/schemas/WinRate"
          description: The win rate after `best_move`.
        pv:
          $ref: "#/components/schemas/Pv"
          description: The line that starts with `best_move`.
        refutation:
          type: array
          description: >-
            The best line after this move, which may be empty. In senet its throws are guesses.
          items: { $ref: "#/components/schemas/Move" }
        explanation:
          type: string
          description: >-
            Why the move has its verdict, for people: what an error allowed or missed, and what any
            other move does. The wording may change.
        counters:
          $ref: "#/components/schemas/Counters"
          description: The counters after this move.
    UnreviewedMove:
      type: object
      description: >-
        A move that a limit or a shutdown kept from being judged, as when `max_nodes` is under a
        quarter of the default budget.
      additionalProperties: false
      required:
        [number, move, side, verdict, loss, score, win_rate, forced_win, best_move, best_score,
         best_win_rate, pv, refutation, explanation, counters]
      properties:
        number: { type: integer, minimum: 1, description: Its place in the game. }
        move: { $ref: "#/components/schemas/Move" }
        side: { $ref: "#/components/schemas/Side" }
        verdict: { type: string, enum: [unreviewed] }
        loss: { type: "null" }
        points_lost: { type: "null" }
        score: { type: "null" }
        win_rate: { type: "null" }
        forced_win: { type: "null" }
        best_move: { type: "null" }
        best_score: { type: "null" }
        best_win_rate: { type: "null" }
        pv: { type: array, maxItems: 0, items: { $ref: "#/components/schemas/Move" } }
        refutation: { type: array, maxItems: 0, items: { $ref: "#/components/schemas/Move" } }
        explanation: { type: "null" }
        counters:
          $ref: "#/components/schemas/Counters"
          description: The counters after this move.
    SideSummary:
      type: object
      description: How well one side played, and how many of its moves got each verdict.
      additionalProperties: false
      required: [accuracy, opening, best, good, inaccuracy, mistake, blunder, missed_win, unreviewed]
      properties:
        accuracy:
          type: [number, "null"]
          minimum: 0
          maximum: 100
          description: >-
            After lichess. A judged move scores 103.1668 exp(-4.354 c) - 3.1668, and at least 0,
            where c is its `loss` or, in othello and go, the margin lost if that is more, at 0.05
            for an inaccuracy's. This is the average of two means of those scores: the harmonic one
            (each counts as at least 1), and one weighted by the standard deviation of the win rate
            in per cent (0.5 to 12) over the latest positions (a tenth of the game, 2 to 8). Null
            without a judged move.
        mean_points_lost:
          type: [number, "null"]
          minimum: 0
          description: >-
            Only in go and othello: the mean `points_lost` of the judged moves. Null without one.
        opening: { type: integer }
        best: { type: integer }
        good: { type: integer }
        inaccuracy: { type: integer }
        mistake: { type: integer }
        blunder: { type: integer }
        missed_win: { type: integer }
        unreviewed: { type: integer }
    Review:
      type: object
      description: A whole game, judged.
      additionalProperties: false
      required:
        [game, rule, size, assumed, to_move, status, winner, moves, summary, turning_point, search,
         game_count, info]
      if: { $ref: "#/components/schemas/OfGomoku" }
      then:
        required: [winning_line]
        properties:
          winning_line: { $ref: "#/components/schemas/WinningLine" }
      properties:
        game: { $ref: "#/components/schemas/Game" }
        rule: { $ref: "#/components/schemas/Rule" }
        size: { $ref: "#/components/schemas/Size" }
        assumed: { $ref: "#/components/schemas/Assumed" }
        to_move: { $ref: "#/components/schemas/ToMove" }
        status: { $ref: "#/components/schemas/Status" }
        winner: { $ref: "#/components/schemas/Winner" }
        dead: { $ref: "#/components/schemas/Dead" }
        winning_line: { $ref: "#/components/schemas/WinningLine" }
        opening: { $ref: "#/components/schemas/Opening" }
        opening_rule: { $ref: "#/components/schemas/OpeningRule" }
        player: { $ref: "#/components/schemas/Player" }
        task: { $ref: "#/components/schemas/Task" }
        players: { $ref: "#/components/schemas/Players" }
        offers: { $ref: "#/components/schemas/Offers" }
        moves:
          type: array
          description: Every move, in order.
          items: { $ref: "#/components/schemas/ReviewedMove" }
        game_count: { $ref: "#/components/schemas/GameCount" }
        info: { $ref: "#/components/schemas/Info" }
        record:
          type: string
          description: The annotated game, in the format that `export` names.
        summary:
          type: object
          description: For each side, by its name.
          additionalProperties: { $ref: "#/components/schemas/SideSummary" }
        turning_point:
          type: [integer, "null"]
          description: >-
            The `number` of the costliest move, among those worse than `good` with a `loss` of 0.01
            or more, whose side never won back half of it; null if there is none, or if a move is
            `unreviewed`.
        search:
          type: object
          description: All the searches together.
          additionalProperties: false
          required: [nodes, stopped_by]
          properties:
            nodes: { $ref: "#/components/schemas/NodesSearched" }
            stopped_by:
              $ref: "#/components/schemas/StoppedBy"
              description: >-
                The first of `shutdown`, `limit`, `time`, `nodes`, `depth` and `solved` that ended
                any search. After the first two, moves may be `unreviewed`.
    Batch:
      type: object
      description: >-
        The results of a batch. An entry that a shutdown or `max_total_time_ms` left almost no time
        is an error: `shutting_down` or `limit_exceeded`.
      additionalProperties: false
      required: [results]
      properties:
        results:
          type: array
          description: In the order of the requests, each its route's answer or its own error.
          items:
            oneOf:
              - $ref: "#/components/schemas/Analysis"
              - $ref: "#/components/schemas/Position"
              - $ref: "#/components/schemas/Solution"
              - $ref: "#/components/schemas/ErrorAnswer"
    Terms:
      type: array
      description: Names, and what they mean.
      items:
        type: object
        additionalProperties: false
        required: [name, meaning]
        properties:
          name: { type: string, description: As requests and answers spell it. }
          meaning: { type: string, description: One sentence. }
    GameDescription:
      type: object
      description: What one game offers.
      additionalProperties: false
      required:
        [name, aliases, sides, letters, rules, opening_rules, sizes, rule_sizes, default_size,
         default_nodes, notation, counters, fields, formats, exports, methods]
      properties:
        name: { type: string, description: The value for `game`. }
        aliases:
          type: array
          description: Other values that a request may give for it. Answers always use `name`.
          items: { type: string }
        sides:
          type: array
          description: The two sides, the first mover first.
          items: { $ref: "#/components/schemas/Side" }
        letters:
          type: array
          description: The letter of each side's plain piece in a `board`, in the order of `sides`.
          items: { type: string }
        rules:
          $ref: "#/components/schemas/Terms"
          description: The values for `rule`, the default first.
        opening_rules:
          $ref: "#/components/schemas/Terms"
          description: The values for `opening_rule`; empty if the game takes none.
        sizes:
          type: array
          description: The values for `size`, in ascending order.
          items: { type: integer }
        rule_sizes:
          type: array
          description: The one size of each of `rules`, where the rule decides it; else empty.
          items: { type: integer }
        default_size: { type: integer, description: The size when nothing gives one. }
        default_nodes: { type: integer, description: The budget of an analysis that names none. }
        notation: { type: string, description: How moves are written. }
        counters:
          $ref: "#/components/schemas/Terms"
          description: The members of `counters`.
        fields:
          type: array
          description: The numbers that only this game's requests carry.
          items:
            type: object
            additionalProperties: false
            required: [name, meaning, min, max, step]
            properties:
              name: { type: string, description: The field's name. }
              meaning: { type: string, description: One sentence. }
              min: { type: number, description: Its least value. }
              max: { type: number, description: Its greatest value. }
              step: { type: number, description: Every value is a multiple of this. }
        formats:
          $ref: "#/components/schemas/Terms"
          description: The values for `format`.
        exports:
          $ref: "#/components/schemas/Terms"
          description: The values for `export`.
        methods:
          $ref: "#/components/schemas/Terms"
          description: The values for `method`, the default first.
    Limits:
      type: object
      description: The most that one request may ask of this server.
      additionalProperties: false
      required:
        [max_time_ms, max_nodes, max_threads, max_lines, max_batch, max_game_moves,
         max_total_time_ms, max_total_nodes]
      properties:
        max_time_ms:
          type: integer
          description: The largest `time_ms`, and the longest that any one search runs.
        max_nodes: { type: integer, description: The largest `nodes`. }
        max_threads: { type: integer, description: The largest `threads`. }
        max_lines: { type: integer, description: The largest `multipv`. }
        max_batch: { type: integer, description: The most requests in a batch. }
        max_game_moves: { type: integer, description: The most moves in a game. }
        max_total_time_ms:
          type: integer
          description: The largest sum of `time_ms` in a batch or a review, and their deadline.
        max_total_nodes:
          type: integer
          description: The largest sum of node budgets in a batch or a review.
    Games:
      type: object
      description: What this server offers.
      additionalProperties: false
      required: [version, games, limits]
      properties:
        version: { type: string, description: The release of tengen. }
        games:
          type: array
          description: Every game, the default first.
          items: { $ref: "#/components/schemas/GameDescription" }
        limits: { $ref: "#/components/schemas/Limits" }
    Health:
      type: object
      description: The answer to a probe.
      additionalProperties: false
      required: [status]
      properties:
        status: { type: string, const: ok, description: Always `ok`. }
    ErrorAnswer:
      type: object
      description: Why a request was refused.
      additionalProperties: false
      required: [error]
      properties:
        error:
          type: object
          description: The first fault that was found.
          additionalProperties: false
          required: [code, message, field, move_number]
          properties:
            code: { $ref: "#/components/schemas/ErrorCode" }
            message:
              type: string
              description: The cause, for a person. It may quote the request, so show it as text.
            field:
              type: [string, "null"]
              description: The field at fault, if one is.
            move_number:
              type: [integer, "null"]
              description: The place in that field of the move at fault, from 1, if one is.
      examples:
        - error:
            code: illegal_move
            message: "move 3 (h8): the square is taken"
            field: moves
            move_number: 3
    ErrorCode:
      type: string
      description: |
        | code | status | cause |
        | --- | --- | --- |
        | `invalid_json` | 400 | The body is not strict JSON in UTF-8, has `\u0000`, or nests too deeply. |
        | `wrong_type` | 400 | A value of the wrong type, such as 7.5 for a whole number. |
        | `unknown_field` | 400 | A field that this route or game does not take. |
        | `duplicate_field` | 400 | A field given twice, or in both the body and the query. |
        | `missing_field` | 400 | A field that the route, or another field, needs. |
        | `conflicting_fields` | 400 | Fields that exclude each other. |
        | `unreadable` | 400 | Text that is not a move, a board or a game file. |
        | `bad_request` | 400 | Ambiguous HTTP framing, or a client that closed its side early. |
        | `unauthorized` | 401 | The token is missing or wrong. |
        | `not_found` | 404 | There is no such path. |
        | `method_not_allowed` | 405 | The path does not take this method. |
        | `body_too_large` | 413 | The body is past the server's limit. |
        | `unknown_value` | 422 | A game, rule, side or other name that does not exist. |
        | `out_of_range` | 422 | A number outside its range. |
        | `limit_exceeded` | 422 | More than this server allows; the message names the limit. |
        | `illegal_position` | 422 | A set-up that the rules do not allow. |
        | `illegal_move` | 422 | A move that the rules do not allow. |
        | `unsupported` | 422 | Something that this game, format or route cannot do. |
        | `rate_limited` | 429 | From the proxy: this client sends too many requests. |
        | `overloaded` | 503 | The queue is full, or the search waited too long. |
        | `shutting_down` | 503 | The server is stopping. |
        | `out_of_memory` | 503 | The server ran out of memory. |
      enum:
        [invalid_json, wrong_type, unknown_field, duplicate_field, missing_field,
         conflicting_fields, unreadable, bad_request, unauthorized, not_found, method_not_allowed,
         body_too_large, unknown_value, out_of_range, limit_exceeded, illegal_position,
         illegal_move, unsupported, rate_limited, overloaded, shutting_down, out_of_memory]
