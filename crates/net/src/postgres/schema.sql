-- One row. A save locks it, which puts all saves in one order.
CREATE TABLE tetravox_world (
    format integer NOT NULL,
    generator text NOT NULL,
    generator_version bigint NOT NULL,
    generator_settings text NOT NULL,
    revision bigint NOT NULL,
    -- How often a server has begun to simulate.
    term bigint NOT NULL
);

-- Custom materials and props.
CREATE TABLE tetravox_definitions (
    is_prop boolean,
    name text,
    body bytea NOT NULL,
    PRIMARY KEY (is_prop, name)
);

-- A chunk is its body with its patches written over it, in order.
CREATE TABLE tetravox_chunks (
    x integer,
    z integer,
    y integer,
    body bytea NOT NULL,
    patches bytea NOT NULL,
    -- Its plain colours and its props, each followed by the character 31.
    names text NOT NULL,
    revision bigint NOT NULL,
    PRIMARY KEY (x, z, y)
);

-- Keys are bytes, since they may be longer than an index takes, or hold a zero.
CREATE TABLE tetravox_data (
    hash bytea PRIMARY KEY,
    key bytea NOT NULL,
    value bytea NOT NULL
);
CREATE INDEX ON tetravox_data (substring(key FOR 256));

-- The saves of the last hour, for the other servers.
CREATE TABLE tetravox_log (
    revision bigint PRIMARY KEY,
    server bigint NOT NULL,
    serial bigint NOT NULL,
    body bytea NOT NULL,
    saved_at timestamptz NOT NULL DEFAULT now()
);

-- Players, entities and chat of the last seconds.
CREATE UNLOGGED TABLE tetravox_news (
    id bigserial PRIMARY KEY,
    server bigint NOT NULL,
    body bytea NOT NULL,
    sent_at timestamptz NOT NULL DEFAULT now()
);
