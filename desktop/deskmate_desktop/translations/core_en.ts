<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>message</name>
    <message>
        <source>Allow more with --max-tokens or the reply_tokens setting.</source>
        <translation>Allow a longer reply under Settings, Data.</translation>
    </message>
    <message>
        <source>Choose another first: deskmate models use {0} NAME</source>
        <translation>Choose another first under Settings, Models.</translation>
    </message>
    <message>
        <source>Copy it again, and save it with `deskmate remote key` or in its variable.</source>
        <translation>Copy it again, and save it under Settings, Remote models, or in its variable.</translation>
    </message>
    <message>
        <source>For a better one, see: deskmate models list</source>
        <translation>For a better one, see Settings, Models.</translation>
    </message>
    <message>
        <source>Give the key with `deskmate remote key` or DESKMATE_API_KEY.</source>
        <translation>Give the key in the “API key” field.</translation>
    </message>
    <message>
        <source>It is tried again at the next start, and by `deskmate memory update`.</source>
        <translation>It is tried again at the next start.</translation>
    </message>
    <message>
        <source>Name another file, or pass --force.</source>
        <translation>Name another file.</translation>
    </message>
    <message>
        <source>Save one with `deskmate remote key`, or set the variable that `deskmate remote list` names.</source>
        <translation>Save one under Settings, Remote models.</translation>
    </message>
    <message>
        <source>Save the right one with `deskmate remote key`, or set the variable that `deskmate remote list` names.</source>
        <translation>Save the right one under Settings, Remote models.</translation>
    </message>
    <message>
        <source>See what it offers with `deskmate remote models`.</source>
        <translation>To see what it offers, edit it under Settings, Remote models, and press “List models”.</translation>
    </message>
    <message>
        <source>Set that address with `deskmate remote set --url`.</source>
        <translation>Set that address under Settings, Remote models.</translation>
    </message>
    <message>
        <source>Shorten the message, or give the model&apos;s real limit with `deskmate remote set --context TOKENS`.</source>
        <translation>Shorten the message, or give the model&apos;s real context size under Settings, Remote models.</translation>
    </message>
    <message>
        <source>To allow it: deskmate offline off</source>
        <translation>To allow it, turn off “Stay offline” under Settings, Privacy.</translation>
    </message>
    <message>
        <source>To bring back what it held: deskmate restore {0}</source>
        <translation>To bring back what it held, restore the backup {0} under Settings, Data.</translation>
    </message>
    <message>
        <source>To do it now: deskmate memory update</source>
        <translation>Leave Deskmate open to let it finish.</translation>
    </message>
    <message>
        <source>To get it again: deskmate models unpack FILE</source>
        <translation>To get it again, install its model pack under Settings, Models.</translation>
    </message>
    <message>
        <source>To keep it: deskmate models use chat {0}</source>
        <translation>To keep it, choose {0} under Settings, Models.</translation>
    </message>
    <message>
        <source>To mend it: deskmate models download --again {0} {1}</source>
        <translation>To mend it, choose “Download again” in its menu under Settings, Models.</translation>
    </message>
    <message>
        <source>To set one up: deskmate remote set --url URL --model NAME</source>
        <translation>Add one under Settings, Remote models.</translation>
    </message>
    <message>
        <source>With no network, bring a model pack from another computer: deskmate models unpack FILE</source>
        <translation>With no network, bring a model pack from another computer, and install it under Settings, Models.</translation>
    </message>
    <message>
        <source>`deskmate backups list` gives their paths.</source>
        <translation>The backups are listed under Settings, Data.</translation>
    </message>
    <message>
        <source>`deskmate check --repair` builds it again.</source>
        <translation>To build it again, check and repair the data under Settings, Data.</translation>
    </message>
    <message>
        <source>`deskmate restore` puts the newest backup in its place, and keeps the damaged file.</source>
        <translation>Restore a backup under Settings, Data. The damaged file is kept.</translation>
    </message>
    <message>
        <source>deskmate conversations model {0} --local</source>
        <translation>choose the local model above the conversation.</translation>
    </message>
</context>
</TS>
