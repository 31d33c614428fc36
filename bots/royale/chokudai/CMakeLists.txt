# The bot's parts as a library, for its unit tests.
sensei_folder(chokudai sensei_sdk_helpers)
