"""The protocol's generated messages, and the one translation between them and the game."""

PROTOCOL_VERSION = 1
SERVICE = "king.v1.BotService"
