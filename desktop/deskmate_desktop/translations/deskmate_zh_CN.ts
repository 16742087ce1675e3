<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Actions</name>
    <message>
        <source>Correct…</source>
        <translation>更正…</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>Pin to every reply</source>
        <translation>固定用于每次回复</translation>
    </message>
    <message>
        <source>Stop keeping local</source>
        <translation>取消仅限本机</translation>
    </message>
    <message>
        <source>Keep on this computer</source>
        <translation>设为仅限本机</translation>
    </message>
    <message>
        <source>No longer true</source>
        <translation>已不再成立</translation>
    </message>
    <message>
        <source>This is wrong…</source>
        <translation>这条有误…</translation>
    </message>
    <message>
        <source>Forget…</source>
        <translation>遗忘…</translation>
    </message>
    <message>
        <source>Merge with…</source>
        <translation>合并到…</translation>
    </message>
    <message>
        <source>Split…</source>
        <translation>拆分…</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>It will be removed and never learned again. The messages that it came from will stay.</source>
        <translation>这条事实将被移除，以后也不会再记住。作为来源的消息会保留。</translation>
    </message>
    <message>
        <source>Remove this fact?</source>
        <translation>移除这条事实？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>AddForm</name>
    <message>
        <source>The fact, as a sentence</source>
        <translation>用一句话写出这个事实</translation>
    </message>
    <message>
        <source>I live in York.</source>
        <translation>我住在杭州。</translation>
    </message>
    <message>
        <source>Add a fact</source>
        <translation>添加事实</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
</context>
<context>
    <name>Answer</name>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
</context>
<context>
    <name>AppearanceSection</name>
    <message>
        <source>System language</source>
        <translation>系统语言</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Follow the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>How Deskmate looks on this computer.</source>
        <translation>Deskmate 在本机上的显示方式。</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Replies follow the language that you write in.</source>
        <translation>你用什么语言提问，就用什么语言回复。</translation>
    </message>
    <message>
        <source>Text size</source>
        <translation>文字大小</translation>
    </message>
    <message>
        <source>Tray icon</source>
        <translation>托盘图标</translation>
    </message>
    <message>
        <source>Opens quick ask, or the window.</source>
        <translation>打开快速提问或主窗口。</translation>
    </message>
</context>
<context>
    <name>ApprovalCard</name>
    <message>
        <source>Allow Deskmate to use “{tool}”?</source>
        <translation>允许 Deskmate 使用“{tool}”？</translation>
    </message>
    <message>
        <source>What the tool would be given</source>
        <translation>将提供给工具的内容</translation>
    </message>
    <message>
        <source>It would be given nothing.</source>
        <translation>不会向它提供任何内容。</translation>
    </message>
    <message>
        <source>Refuse</source>
        <translation>拒绝</translation>
    </message>
    <message>
        <source>Allow once</source>
        <translation>允许一次</translation>
    </message>
</context>
<context>
    <name>AssistantEditor</name>
    <message>
        <source>The assistant&apos;s file</source>
        <translation>助手文件</translation>
    </message>
    <message>
        <source>Edit as a file</source>
        <translation>以文件方式编辑</translation>
    </message>
    <message>
        <source>Give the assistant a name.</source>
        <translation>请给助手起个名字。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
</context>
<context>
    <name>AssistantMessage</name>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
    <message>
        <source>The nearest passages:</source>
        <translation>最接近的段落：</translation>
    </message>
    <message>
        <source>Answer again</source>
        <translation>重新回答</translation>
    </message>
    <message>
        <source>Answer again with another model</source>
        <translation>换个模型重新回答</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Why this answer?</source>
        <translation>为什么这样回答？</translation>
    </message>
    <message>
        <source>Show the query&apos;s rows: {count:,}</source>
        <translation>显示查询涉及的行：{count:,}</translation>
    </message>
    <message>
        <source>Set up remote models…</source>
        <translation>设置远程模型…</translation>
    </message>
    <message>
        <source>Stopped early</source>
        <translation>已提前停止</translation>
    </message>
    <message>
        <source>Cut at the length limit</source>
        <translation>已达长度上限</translation>
    </message>
    <message>
        <source>Sent to “{profile}”</source>
        <translation>已发送至“{profile}”</translation>
    </message>
    <message>
        <source>Used memory</source>
        <translation>使用了记忆</translation>
    </message>
</context>
<context>
    <name>AssistantsSection</name>
    <message>
        <source>How I want to be answered</source>
        <translation>我希望的回答方式</translation>
    </message>
    <message>
        <source>Be brief. Use British spelling and metric units.</source>
        <translation>回答要简短。先给结论，再讲理由。</translation>
    </message>
    <message>
        <source>New assistant</source>
        <translation>新建助手</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>An assistant is a saved choice of instructions, examples, memory, documents, tools and model.</source>
        <translation>助手是一套保存好的指令、示例、记忆、文档、工具和模型。</translation>
    </message>
    <message>
        <source>It goes with every reply, to remote models too.</source>
        <translation>每次回复都会带上它，远程模型也会收到。</translation>
    </message>
    <message>
        <source>Yours</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Make a copy…</source>
        <translation>创建副本…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Edit {name}</source>
        <translation>编辑 {name}</translation>
    </message>
    <message>
        <source>Its file is deleted. If it replaced a built-in assistant, that one comes back.</source>
        <translation>它的文件将被删除。如果它替换了内置助手，内置助手将恢复。</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除“{name}”？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>Attachments</name>
    <message>
        <source>The sources of this chat</source>
        <translation>此对话的资料</translation>
    </message>
    <message>
        <source>Nothing was read.</source>
        <translation>没有读到任何内容。</translation>
    </message>
    <message>
        <source>Indexing… {share:.0%}</source>
        <translation>正在建立索引… {share:.0%}</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Transcribing… {share:.0%}</source>
        <translation>正在转写… {share:.0%}</translation>
    </message>
    <message>
        <source>{done:,} of {total:,} files</source>
        <translation>{done:,}/{total:,} 个文件</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Moved</source>
        <translation>已移动</translation>
    </message>
    <message>
        <source>Moved or deleted</source>
        <translation>已移动或删除</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Locked</source>
        <translation>已加密</translation>
    </message>
    <message>
        <source>Not in the library</source>
        <translation>不在资料库中</translation>
    </message>
    <message>
        <source>Click to switch it off.</source>
        <translation>点击可停用。</translation>
    </message>
    <message>
        <source>Click to switch it on.</source>
        <translation>点击可启用。</translation>
    </message>
    <message>
        <source>Removed source</source>
        <translation>已移除的资料</translation>
    </message>
    <message>
        <source>{file}: {reason}</source>
        <translation>{file}：{reason}</translation>
    </message>
</context>
<context>
    <name>BacklogBars</name>
    <message>
        <source>Read again</source>
        <translation>重新阅读</translation>
    </message>
    <message>
        <source>No thanks</source>
        <translation>不用了</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>That takes {time} of idle time.</source>
        <translation>这需要{time}的空闲时间。</translation>
    </message>
    <message>
        <source>Deskmate now also notes events, plans and their dates. It can read your earlier messages again for those, and your own changes stay.</source>
        <translation>Deskmate 现在也会记下事件、计划及其日期。它可以为此重新阅读你以前的消息，你自己做的修改会保留。</translation>
    </message>
    <message>
        <source>New messages still to be read: {count:,}. Deskmate learns from them between replies.</source>
        <translation>尚未读取的新消息：{count:,} 条。Deskmate 会在回复的间隙从中学习。</translation>
    </message>
    <message>
        <source>Reading old messages, the newest first.</source>
        <translation>正在阅读旧消息，从最新的开始。</translation>
    </message>
    <message>
        <source>Old messages are paused. New ones are not held up.</source>
        <translation>旧消息已暂停，新消息不受影响。</translation>
    </message>
    <message>
        <source>Old messages wait until you resume learning.</source>
        <translation>旧消息会等到你恢复学习后再读。</translation>
    </message>
    <message>
        <source>Old messages wait until the computer is plugged in. New ones are not held up.</source>
        <translation>旧消息会等到电脑接通电源后再读，新消息不受影响。</translation>
    </message>
    <message>
        <source>The rest takes {time}.</source>
        <translation>剩下的需要{time}。</translation>
    </message>
    <message>
        <source>about {count:,} hours</source>
        <translation>大约 {count:,} 小时</translation>
    </message>
    <message>
        <source>about {count:,} minutes</source>
        <translation>大约 {count:,} 分钟</translation>
    </message>
</context>
<context>
    <name>BackupList</name>
    <message>
        <source>It also goes from the backup folder, and no restore brings it back.</source>
        <translation>它也会从备份文件夹中删除，恢复备份不会让它重新出现。</translation>
    </message>
    <message>
        <source>Back up now</source>
        <translation>立即备份</translation>
    </message>
    <message>
        <source>Backup folder</source>
        <translation>备份文件夹</translation>
    </message>
    <message>
        <source>There is no backup yet.</source>
        <translation>还没有备份。</translation>
    </message>
    <message>
        <source>Daily backup</source>
        <translation>每日备份</translation>
    </message>
    <message>
        <source>Made by you</source>
        <translation>手动备份</translation>
    </message>
    <message>
        <source>Made before an update</source>
        <translation>更新前的备份</translation>
    </message>
    <message>
        <source>What a restore replaced</source>
        <translation>恢复前的数据</translation>
    </message>
    <message>
        <source>Damaged data that a restore replaced</source>
        <translation>恢复前已损坏的数据</translation>
    </message>
    <message>
        <source>Messages: {count:,}</source>
        <translation>消息：{count:,}</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>恢复…</translation>
    </message>
    <message>
        <source>Back up to a file…</source>
        <translation>备份到文件…</translation>
    </message>
    <message>
        <source>Restore from a file…</source>
        <translation>从文件恢复…</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Backups (*.zip)</source>
        <translation>备份 (*.zip)</translation>
    </message>
    <message>
        <source>Restore a backup</source>
        <translation>恢复备份</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>已保存为 {file}</translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation>正在备份…</translation>
    </message>
    <message>
        <source>Go back to {time}?</source>
        <translation>恢复到 {time}？</translation>
    </message>
    <message>
        <source>Deskmate closes for this and starts again.</source>
        <translation>Deskmate 会先关闭，完成后重新启动。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Delete “{name}”?</source>
        <translation>删除“{name}”？</translation>
    </message>
    <message>
        <source>This backup is deleted for good.</source>
        <translation>此备份将被永久删除。</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>ByConversation</name>
    <message>
        <source>Conversations</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Open the conversation</source>
        <translation>打开对话</translation>
    </message>
    <message>
        <source>Start a chat, or search for other words.</source>
        <translation>开始一段对话，或换个词搜索。</translation>
    </message>
    <message>
        <source>No conversations here</source>
        <translation>没有对话</translation>
    </message>
</context>
<context>
    <name>Canvas</name>
    <message>
        <source>Graph</source>
        <translation>关系图</translation>
    </message>
</context>
<context>
    <name>CardsView</name>
    <message>
        <source>People and things</source>
        <translation>人和事物</translation>
    </message>
    <message>
        <source>Show in the graph</source>
        <translation>在关系图中显示</translation>
    </message>
    <message>
        <source>More about this card</source>
        <translation>此卡片的更多操作</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Also called {names}</source>
        <translation>别名：{names}</translation>
    </message>
    <message>
        <source>No longer true</source>
        <translation>已不再成立</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>Prompt tokens under each memory preset</source>
        <translation>各记忆模式下的提示词 token 数</translation>
    </message>
    <message>
        <source>Compare the presets to see how this conversation&apos;s prompts would grow under each.</source>
        <translation>比较各种记忆模式，看看此对话的提示词会如何增长。</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>Prompt tokens</source>
        <translation>提示词 token 数</translation>
    </message>
    <message>
        <source>At the last turn</source>
        <translation>最后一轮</translation>
    </message>
</context>
<context>
    <name>ChatPage</name>
    <message>
        <source>This chat is incognito, but attached files stay in the library until you remove them.</source>
        <translation>这是无痕对话，但附加的文件会留在资料库中，直到你将其移除。</translation>
    </message>
    <message>
        <source>Add to the library?</source>
        <translation>添加到资料库？</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>What is on your mind?</source>
        <translation>想聊点什么？</translation>
    </message>
    <message>
        <source>Tell Deskmate something to remember, or drop a file here to ask about it.</source>
        <translation>告诉 Deskmate 要记住的事，或把文件拖到这里来提问。</translation>
    </message>
    <message>
        <source>Incognito chat</source>
        <translation>无痕对话</translation>
    </message>
    <message>
        <source>It can use your memory and documents, but adds nothing. It is gone when you leave it.</source>
        <translation>可以使用你的记忆和文档，但不会留下新内容。离开后对话即消失。</translation>
    </message>
    <message>
        <source>A message was not sent. It is back in the draft of its own chat.</source>
        <translation>有一条消息未发送，已退回其所在对话的草稿。</translation>
    </message>
    <message>
        <source>Its messages were never saved, and will be gone.</source>
        <translation>其中的消息从未保存，结束后将会消失。</translation>
    </message>
    <message>
        <source>End this incognito chat?</source>
        <translation>结束无痕对话？</translation>
    </message>
    <message>
        <source>End chat</source>
        <translation>结束对话</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>附加文件</translation>
    </message>
    <message>
        <source>Write a message first, to see what would be sent with it.</source>
        <translation>请先写一条消息，再查看会随它发送的内容。</translation>
    </message>
</context>
<context>
    <name>ChatSession</name>
    <message>
        <source>Your message was not sent: while it waited, its model changed to “{name}”, which is remote.</source>
        <translation>消息未发送：等待期间，它的模型变成了远程模型“{name}”。</translation>
    </message>
</context>
<context>
    <name>ChoiceBar</name>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>This chat has the instructions and sources of its project.</source>
        <translation>此对话使用所属项目的指令和资料。</translation>
    </message>
    <message>
        <source>Incognito chat</source>
        <translation>无痕对话</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Show token counts</source>
        <translation>显示 token 数</translation>
    </message>
    <message>
        <source>Show the growth chart</source>
        <translation>显示增长图表</translation>
    </message>
    <message>
        <source>How I want to be answered…</source>
        <translation>我希望的回答方式…</translation>
    </message>
    <message>
        <source>Edit assistants…</source>
        <translation>编辑助手…</translation>
    </message>
    <message>
        <source>Change the local model…</source>
        <translation>更换本地模型…</translation>
    </message>
    <message>
        <source>Set up remote models…</source>
        <translation>设置远程模型…</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Deskmate picks an assistant for each message.</source>
        <translation>Deskmate 会为每条消息挑选助手。</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Memory: {kind}</source>
        <translation>记忆：{kind}</translation>
    </message>
    <message>
        <source>Local model</source>
        <translation>本地模型</translation>
    </message>
    <message>
        <source>{model}, on this computer</source>
        <translation>{model}（本机）</translation>
    </message>
    <message>
        <source>{model}, remote at {profile}</source>
        <translation>{model}（远程：{profile}）</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
</context>
<context>
    <name>CitationCard</name>
    <message>
        <source>“{quote}”</source>
        <translation>“{quote}”</translation>
    </message>
    <message>
        <source>Open {source}</source>
        <translation>打开 {source}</translation>
    </message>
</context>
<context>
    <name>ColumnLine</name>
    <message>
        <source>Name, such as Total</source>
        <translation>名称，如“总额”</translation>
    </message>
    <message>
        <source>The column&apos;s name</source>
        <translation>列名称</translation>
    </message>
    <message>
        <source>The column&apos;s kind</source>
        <translation>列类型</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>Yes or no</source>
        <translation>是或否</translation>
    </message>
    <message>
        <source>Choice</source>
        <translation>单选</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Remove this column</source>
        <translation>移除此列</translation>
    </message>
    <message>
        <source>The choices, with commas between</source>
        <translation>各个选项，用逗号分隔</translation>
    </message>
    <message>
        <source>What it holds (optional)</source>
        <translation>内容说明（可选）</translation>
    </message>
</context>
<context>
    <name>ComparisonTask</name>
    <message>
        <source>Ask both a question, or leave this empty to compare all</source>
        <translation>向两者提一个问题；留空则全面比较</translation>
    </message>
    <message>
        <source>The question to compare them on</source>
        <translation>用于比较的问题</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在比较</translation>
    </message>
    <message>
        <source>No answer was found. This comes nearest:</source>
        <translation>未找到答案。最接近的内容是：</translation>
    </message>
    <message>
        <source>No answer was found.</source>
        <translation>未找到答案。</translation>
    </message>
</context>
<context>
    <name>Composer</name>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Write a message, or type @ to name a document</source>
        <translation>输入消息，或输入 @ 指定文档</translation>
    </message>
    <message>
        <source>Attach files</source>
        <translation>附加文件</translation>
    </message>
    <message>
        <source>Documents only</source>
        <translation>仅依据文档</translation>
    </message>
    <message>
        <source>Answer from the library alone, and say so when it holds no answer</source>
        <translation>只根据资料库回答，找不到答案时如实说明</translation>
    </message>
    <message>
        <source>Thorough</source>
        <translation>详尽</translation>
    </message>
    <message>
        <source>Read more of the documents, and all of a long text. It takes longer</source>
        <translation>阅读更多文档内容，长文本则通读全文。耗时更长</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>ConversationList</name>
    <message>
        <source>Search chats</source>
        <translation>搜索对话</translation>
    </message>
    <message>
        <source>Conversations</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>No chat has these words.</source>
        <translation>没有包含这些词的对话。</translation>
    </message>
    <message>
        <source>New project</source>
        <translation>新项目</translation>
    </message>
    <message>
        <source>Your chats will appear here.</source>
        <translation>你的对话会显示在这里。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消置顶</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>置顶</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Move to a project…</source>
        <translation>移到项目…</translation>
    </message>
    <message>
        <source>Allow remote models</source>
        <translation>允许使用远程模型</translation>
    </message>
    <message>
        <source>Mark local-only</source>
        <translation>设为仅限本机</translation>
    </message>
    <message>
        <source>Show summary</source>
        <translation>查看摘要</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Take out of the archive</source>
        <translation>取消归档</translation>
    </message>
    <message>
        <source>Put in the archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>New project…</source>
        <translation>新项目…</translation>
    </message>
    <message>
        <source>No project</source>
        <translation>不属于任何项目</translation>
    </message>
    <message>
        <source>Rename this chat</source>
        <translation>重命名此对话</translation>
    </message>
    <message>
        <source>Markdown, for reading (*.md)</source>
        <translation>Markdown，用于阅读 (*.md)</translation>
    </message>
    <message>
        <source>JSON Lines, for importing (*.jsonl)</source>
        <translation>JSON Lines，用于导入 (*.jsonl)</translation>
    </message>
    <message>
        <source>Export this chat</source>
        <translation>导出此对话</translation>
    </message>
</context>
<context>
    <name>CorrectForm</name>
    <message>
        <source>The fact, as a sentence</source>
        <translation>用一句话写出这个事实</translation>
    </message>
    <message>
        <source>You said: {quote}</source>
        <translation>你说过：{quote}</translation>
    </message>
    <message>
        <source>Correct this fact</source>
        <translation>更正这条事实</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
</context>
<context>
    <name>DataSection</name>
    <message>
        <source>Each has its own conversations, memory and documents. Nothing crosses between them.</source>
        <translation>每个空间都有各自的对话、记忆和文档，彼此互不相通。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>All of it is kept in one folder on this computer.</source>
        <translation>所有数据都保存在本机的一个文件夹中。</translation>
    </message>
    <message>
        <source>Spaces</source>
        <translation>空间</translation>
    </message>
    <message>
        <source>Import and export</source>
        <translation>导入和导出</translation>
    </message>
    <message>
        <source>Memory in a reply</source>
        <translation>回复所用的记忆</translation>
    </message>
    <message>
        <source>A token is about a short word. Fewer make replies faster.</source>
        <translation>一个 token 大约相当于一个字或短词。用得越少，回复越快。</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储</translation>
    </message>
    <message>
        <source>Backups</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Export conversations</source>
        <translation>导出对话</translation>
    </message>
    <message>
        <source>Kind of memory</source>
        <translation>记忆模式</translation>
    </message>
    <message>
        <source>A conversation can choose another.</source>
        <translation>每段对话可以另行选择。</translation>
    </message>
    <message>
        <source>Tokens of recent messages kept word for word</source>
        <translation>原样保留的最近消息 token 数</translation>
    </message>
    <message>
        <source>Turns in “Last few turns”</source>
        <translation>“最近几轮”的轮数</translation>
    </message>
    <message>
        <source>Longest reply, in tokens</source>
        <translation>回复长度上限（token）</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Check the data</source>
        <translation>检查数据</translation>
    </message>
    <message>
        <source>Faults found: {count}. Repair them, or restore a backup.</source>
        <translation>发现 {count} 处问题。请修复，或恢复备份。</translation>
    </message>
    <message>
        <source>Looks for damage in the database and indexes.</source>
        <translation>检查数据库和索引是否损坏。</translation>
    </message>
    <message>
        <source>One is made each day. What you forget or delete goes from those in this folder too.</source>
        <translation>每天自动备份一次。你遗忘或删除的内容也会从此文件夹的备份中删除。</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>All conversations in this space, with local-only marks and your edits to memory.</source>
        <translation>此空间中的所有对话，连同“仅限本机”标记和你对记忆的修改。</translation>
    </message>
    <message>
        <source>Tokens for memory</source>
        <translation>用于记忆的 token 数</translation>
    </message>
    <message>
        <source>Tokens for documents (0 follows the model)</source>
        <translation>用于文档的 token 数（0 表示随模型而定）</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Background work</source>
        <translation>后台任务</translation>
    </message>
    <message>
        <source>Data folder</source>
        <translation>数据文件夹</translation>
    </message>
    <message>
        <source>Jobs that failed and were set aside: {count}</source>
        <translation>{count} 个任务失败，已搁置</translation>
    </message>
    <message>
        <source>Nothing has failed.</source>
        <translation>没有失败的任务。</translation>
    </message>
    <message>
        <source>Deskmate, to import again (*.jsonl)</source>
        <translation>Deskmate，用于再次导入 (*.jsonl)</translation>
    </message>
    <message>
        <source>Markdown, to read (*.md)</source>
        <translation>Markdown，用于阅读 (*.md)</translation>
    </message>
    <message>
        <source>LangChain (*.json)</source>
        <translation>LangChain (*.json)</translation>
    </message>
    <message>
        <source>Messages written to {file}: {count}</source>
        <translation>已将 {count} 条消息写入 {file}</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>All is sound.</source>
        <translation>一切正常。</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Discard your changes?</source>
        <translation>放弃更改？</translation>
    </message>
    <message>
        <source>They have not been saved.</source>
        <translation>这些更改尚未保存。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Keep editing</source>
        <translation>继续编辑</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
</context>
<context>
    <name>Dictation</name>
    <message>
        <source>Dictate</source>
        <translation>听写</translation>
    </message>
    <message>
        <source>Start or end dictation ({keys}). Esc discards it</source>
        <translation>开始或结束听写（{keys}）。按 Esc 放弃</translation>
    </message>
    <message>
        <source>Writing it down…</source>
        <translation>正在转为文字…</translation>
    </message>
    <message>
        <source>Listening… {time}</source>
        <translation>正在听… {time}</translation>
    </message>
    <message>
        <source>The microphone gave no sound. It may be muted, or Deskmate may not be allowed to use it.</source>
        <translation>麦克风没有声音。它可能被静音了，或者 Deskmate 没有使用它的权限。</translation>
    </message>
    <message>
        <source>No speech was heard.</source>
        <translation>没有听到说话声。</translation>
    </message>
</context>
<context>
    <name>Doctor</name>
    <message>
        <source>Trying the models…</source>
        <translation>正在试运行模型…</translation>
    </message>
    <message>
        <source>Test this computer</source>
        <translation>测试本机</translation>
    </message>
    <message>
        <source>Shows where each model runs, and how fast. Nothing is downloaded.</source>
        <translation>显示各模型在哪里运行、速度如何。不会下载任何内容。</translation>
    </message>
    <message>
        <source>Run the test</source>
        <translation>开始测试</translation>
    </message>
    <message>
        <source>{name} ({backend}), {free} of {total} free</source>
        <translation>{name}（{backend}），可用 {free}，共 {total}</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Processor</source>
        <translation>处理器</translation>
    </message>
    <message>
        <source>Threads for models: {count}</source>
        <translation>模型使用 {count} 个线程</translation>
    </message>
    <message>
        <source>Memory (RAM)</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Graphics card</source>
        <translation>显卡</translation>
    </message>
    <message>
        <source>None that Deskmate can use</source>
        <translation>没有 Deskmate 可用的显卡</translation>
    </message>
    <message>
        <source>Models folder</source>
        <translation>模型文件夹</translation>
    </message>
    <message>
        <source>Not downloaded.</source>
        <translation>尚未下载。</translation>
    </message>
    <message>
        <source>Runs {layers} of {all} layers on {device}.</source>
        <translation>在 {device} 上运行 {layers} 层，共 {all} 层。</translation>
    </message>
    <message>
        <source>Runs on {device}.</source>
        <translation>在 {device} 上运行。</translation>
    </message>
    <message>
        <source>Reads {reading} and writes {writing} tokens a second.</source>
        <translation>每秒读取 {reading} 个 token，生成 {writing} 个 token。</translation>
    </message>
</context>
<context>
    <name>DocumentChooser</name>
    <message>
        <source>Add sources</source>
        <translation>添加资料</translation>
    </message>
    <message>
        <source>Filter by name</source>
        <translation>按名称筛选</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
</context>
<context>
    <name>DocumentViewer</name>
    <message>
        <source>There is no text here.</source>
        <translation>这里没有文本。</translation>
    </message>
    <message>
        <source>Previous page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>打开所在文件夹</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Show the text that Deskmate read on this page</source>
        <translation>显示 Deskmate 从此页读取到的文本</translation>
    </message>
    <message>
        <source>Find in this document</source>
        <translation>在此文档中查找</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页码</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>The file has changed. This is its text as Deskmate last read it.</source>
        <translation>文件已更改。这是 Deskmate 上次读取到的文本。</translation>
    </message>
    <message>
        <source>The file was moved or deleted, or its drive is away. This is the text that was kept.</source>
        <translation>文件已被移动或删除，或所在磁盘未连接。这是之前保存的文本。</translation>
    </message>
    <message>
        <source>This document has not been read yet. The Library says why.</source>
        <translation>此文档尚未读取。可在资料库中查看原因。</translation>
    </message>
    <message>
        <source>This document is no longer in the library.</source>
        <translation>此文档已不在资料库中。</translation>
    </message>
    <message>
        <source>This is a mailbox. Search the Library or ask a question to see its messages.</source>
        <translation>这是一个邮箱。在资料库中搜索或提问，即可看到其中的邮件。</translation>
    </message>
    <message>
        <source>The file has moved to {path}.</source>
        <translation>文件已移至 {path}。</translation>
    </message>
    <message>
        <source>Only the quote is left.</source>
        <translation>只剩下引文。</translation>
    </message>
    <message>
        <source>The document no longer has these words: “{quote}”</source>
        <translation>文档中已没有这段文字：“{quote}”</translation>
    </message>
    <message>
        <source>It is locked, and Deskmate keeps no password.</source>
        <translation>文件已加密，而 Deskmate 不保存密码。</translation>
    </message>
    <message>
        <source>The page cannot be shown, so this is its text. {cause}</source>
        <translation>无法显示此页，以下是它的文本。{cause}</translation>
    </message>
    <message>
        <source>of {count:,}</source>
        <translation>/ {count:,}</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>The folder {path} cannot be opened.</source>
        <translation>无法打开文件夹 {path}。</translation>
    </message>
</context>
<context>
    <name>Editor</name>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
</context>
<context>
    <name>EntryList</name>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
</context>
<context>
    <name>EntryModel</name>
    <message>
        <source>Partly read</source>
        <translation>已读取部分</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Needs a password</source>
        <translation>需要密码</translation>
    </message>
    <message>
        <source>Watched · Documents: {count:,}</source>
        <translation>监视中 · {count:,} 个文档</translation>
    </message>
    <message>
        <source>Messages: {count:,}</source>
        <translation>邮件：{count:,}</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>Could not be read</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>{state} · Messages: {count:,}</source>
        <translation>{state} · 邮件：{count:,}</translation>
    </message>
    <message>
        <source>Local only · {state}</source>
        <translation>仅限本机 · {state}</translation>
    </message>
</context>
<context>
    <name>ExampleFields</name>
    <message>
        <source>A message</source>
        <translation>一条消息</translation>
    </message>
    <message>
        <source>The reply that you would like</source>
        <translation>你想要的回复</translation>
    </message>
    <message>
        <source>Remove this example</source>
        <translation>移除这个示例</translation>
    </message>
</context>
<context>
    <name>FactRow</name>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>More about this fact</source>
        <translation>此事实的更多操作</translation>
    </message>
    <message>
        <source>{since} to {until}</source>
        <translation>{since}至{until}</translation>
    </message>
    <message>
        <source>Since {since}</source>
        <translation>自{since}起</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Stays on this computer</source>
        <translation>只留在本机</translation>
    </message>
    <message>
        <source>More times you said it: {count:,}</source>
        <translation>你还提到过 {count:,} 次</translation>
    </message>
    <message>
        <source>Show the message</source>
        <translation>查看消息</translation>
    </message>
</context>
<context>
    <name>Findings</name>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>Fold</name>
    <message>
        <source>Reasoning</source>
        <translation>思考过程</translation>
    </message>
    <message>
        <source>Tool steps: {count}</source>
        <translation>{count} 个工具步骤</translation>
    </message>
    <message>
        <source>{number}. Used {tool}</source>
        <translation>{number}. 已使用“{tool}”</translation>
    </message>
    <message>
        <source>{number}. {tool} failed</source>
        <translation>{number}. “{tool}”失败</translation>
    </message>
    <message>
        <source>{number}. {tool} was not allowed</source>
        <translation>{number}. “{tool}”未获允许</translation>
    </message>
</context>
<context>
    <name>Footer</name>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>See exactly what would be sent</source>
        <translation>查看将要发送的确切内容</translation>
    </message>
    <message>
        <source>Incognito · {destination}</source>
        <translation>无痕 · {destination}</translation>
    </message>
    <message>
        <source>In this conversation, models have read {read:,} tokens and written {written:,}.</source>
        <translation>在此对话中，模型已读取 {read:,} 个 token，生成 {written:,} 个。</translation>
    </message>
    <message>
        <source>Leaves this computer for “{profile}”</source>
        <translation>将从本机发送至“{profile}”</translation>
    </message>
    <message>
        <source>Local-only: never leaves this computer</source>
        <translation>仅限本机：绝不离开本机</translation>
    </message>
    <message>
        <source>Offline: nothing is sent to “{profile}”</source>
        <translation>离线：不会向“{profile}”发送任何内容</translation>
    </message>
    <message>
        <source>Offline: stays on this computer</source>
        <translation>离线：只留在本机</translation>
    </message>
    <message>
        <source>Answered here, then read by your server “{profile}”</source>
        <translation>在本机回答，随后由你的服务器“{profile}”读取</translation>
    </message>
    <message>
        <source>Stays on this computer</source>
        <translation>只留在本机</translation>
    </message>
</context>
<context>
    <name>ForgetForm</name>
    <message>
        <source>What will go</source>
        <translation>将被清除的内容</translation>
    </message>
    <message>
        <source>What will still hold it</source>
        <translation>仍会留有它的位置</translation>
    </message>
    <message>
        <source>Nothing in memory holds this.</source>
        <translation>记忆中没有这项内容。</translation>
    </message>
    <message>
        <source>All of this will be erased for good. Messages: {messages:,}. Facts: {facts:,}.</source>
        <translation>以下内容将被永久清除：{messages:,} 条消息，{facts:,} 条事实。</translation>
    </message>
    <message>
        <source>These will still hold it.</source>
        <translation>以下各处仍会留有这项内容。</translation>
    </message>
    <message>
        <source>Forget this?</source>
        <translation>遗忘这项内容？</translation>
    </message>
    <message>
        <source>Forget</source>
        <translation>遗忘</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Card</source>
        <translation>卡片</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Keep the facts that were learned from it</source>
        <translation>保留从中学到的事实</translation>
    </message>
    <message>
        <source>Remove only the fact, and keep the messages</source>
        <translation>只移除这条事实，保留消息</translation>
    </message>
    <message>
        <source>Delete this chat?</source>
        <translation>删除这个对话？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>The facts stay as they read here. All else is erased for good. Messages: {messages:,}.</source>
        <translation>事实按这里显示的文字保留，其余内容将被永久抹除。消息：{messages:,} 条。</translation>
    </message>
    <message>
        <source>This fact stays</source>
        <translation>保留这个事实</translation>
    </message>
    <message>
        <source>Written again from what remains</source>
        <translation>将根据剩余内容重写</translation>
    </message>
    <message>
        <source>Summaries: {count:,}</source>
        <translation>{count:,} 份摘要</translation>
    </message>
    <message>
        <source>Summaries of documents: {count:,}</source>
        <translation>文档摘要：{count:,}</translation>
    </message>
    <message>
        <source>No longer kept</source>
        <translation>不再保留</translation>
    </message>
    <message>
        <source>Titles: {count:,}</source>
        <translation>{count:,} 个标题</translation>
    </message>
    <message>
        <source>Projects: {count:,}</source>
        <translation>项目：{count:,} 个</translation>
    </message>
    <message>
        <source>Records of what a reply was given: {count:,}</source>
        <translation>{count:,} 条回复依据记录</translation>
    </message>
    <message>
        <source>Cleared of it</source>
        <translation>将从中清除这项内容</translation>
    </message>
    <message>
        <source>Unfinished workflow runs: {count:,}</source>
        <translation>未完成的工作流运行：{count:,}</translation>
    </message>
    <message>
        <source>They must start again</source>
        <translation>需要重新开始</translation>
    </message>
    <message>
        <source>An export in {folder}</source>
        <translation>{folder} 中的导出文件</translation>
    </message>
    <message>
        <source>A backup. Delete it under Settings, Data.</source>
        <translation>一份备份。可在“设置”的“数据”中删除。</translation>
    </message>
    <message>
        <source>The word is no name here. To erase this too, forget the word.</source>
        <translation>这个词在此处不是名字。如需一并清除，请遗忘这个词。</translation>
    </message>
    <message>
        <source>A document in the library: {path}</source>
        <translation>资料库中的文档：{path}</translation>
    </message>
</context>
<context>
    <name>FormFields</name>
    <message>
        <source>Chef</source>
        <translation>厨师</translation>
    </message>
    <message>
        <source>Suggests recipes and answers questions about cooking.</source>
        <translation>推荐菜谱，回答烹饪问题。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You are a cook. Every dish must be vegetarian.</source>
        <translation>你是一位厨师。每道菜都必须是素食。</translation>
    </message>
    <message>
        <source>Instructions for messages in Chinese</source>
        <translation>用于中文消息的指令</translation>
    </message>
    <message>
        <source>Also follow “How I want to be answered”</source>
        <translation>同时遵循“我希望的回答方式”</translation>
    </message>
    <message>
        <source>“Automatic” may pick it</source>
        <translation>允许“自动”选用它</translation>
    </message>
    <message>
        <source>Typical messages, one a line, to help “Automatic”</source>
        <translation>典型的消息，每行一条，供“自动”参考</translation>
    </message>
    <message>
        <source>As the chat chooses</source>
        <translation>跟随对话的选择</translation>
    </message>
    <message>
        <source>Use them where they help</source>
        <translation>有帮助时使用</translation>
    </message>
    <message>
        <source>Documents only</source>
        <translation>仅依据文档</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不使用</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>在本机</translation>
    </message>
    <message>
        <source>Add an example</source>
        <translation>添加示例</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>What it is for</source>
        <translation>用途</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
</context>
<context>
    <name>GraphView</name>
    <message>
        <source>Show everything</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Show its neighbours</source>
        <translation>显示相邻项</translation>
    </message>
    <message>
        <source>Open card</source>
        <translation>打开卡片</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Fit to the window</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Drag to move and scroll to zoom. Arrow keys choose, and Enter shows the neighbours.</source>
        <translation>拖动可平移，滚动可缩放。用方向键选择，按 Enter 显示相邻项。</translation>
    </message>
    <message>
        <source>{shown:,} of {all:,} shown</source>
        <translation>显示 {shown:,} 项，共 {all:,} 项</translation>
    </message>
</context>
<context>
    <name>GridSheet</name>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>Previous marked row</source>
        <translation>上一个标记的行</translation>
    </message>
    <message>
        <source>Next marked row</source>
        <translation>下一个标记的行</translation>
    </message>
    <message>
        <source>Rows marked: {marked:,} of {count:,}</source>
        <translation>共 {count:,} 行，已标记 {marked:,} 行</translation>
    </message>
    <message>
        <source>Rows: {count:,}</source>
        <translation>共 {count:,} 行</translation>
    </message>
</context>
<context>
    <name>Growth</name>
    <message>
        <source>Compare memory presets</source>
        <translation>比较记忆模式</translation>
    </message>
    <message>
        <source>Its prompts took {used:,} tokens. With the whole conversation in each, they would take {all:,}.</source>
        <translation>此对话的提示词用了 {used:,} 个 token。如果每次都带上整段对话，则需要 {all:,} 个。</translation>
    </message>
    <message>
        <source>Its prompts took {used:,} tokens.</source>
        <translation>此对话的提示词用了 {used:,} 个 token。</translation>
    </message>
    <message>
        <source>Replaying the conversation…</source>
        <translation>正在重放对话…</translation>
    </message>
    <message>
        <source>Up to {count} turns. Summaries and recall are estimated.</source>
        <translation>最多 {count} 轮。摘要和回忆部分为估算值。</translation>
    </message>
</context>
<context>
    <name>Importer</name>
    <message>
        <source>Choose a file…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Import a chat history</source>
        <translation>导入聊天记录</translation>
    </message>
    <message>
        <source>The export from ChatGPT, Claude, LangChain or Deskmate, as a ZIP or JSON file.</source>
        <translation>从 ChatGPT、Claude、LangChain 或 Deskmate 导出的 ZIP 或 JSON 文件。</translation>
    </message>
    <message>
        <source>Chat histories (*.zip *.json *.jsonl)</source>
        <translation>聊天记录 (*.zip *.json *.jsonl)</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Making the messages searchable…</source>
        <translation>正在为消息建立索引…</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>正在导入…</translation>
    </message>
    <message>
        <source>Parts that could not be read: {count}</source>
        <translation>有 {count} 处无法读取</translation>
    </message>
    <message>
        <source>New messages imported: {count}</source>
        <translation>已导入 {count} 条新消息</translation>
    </message>
    <message>
        <source>The file holds no new messages.</source>
        <translation>文件中没有新消息。</translation>
    </message>
</context>
<context>
    <name>Intake</name>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Add files</source>
        <translation>添加文件</translation>
    </message>
    <message>
        <source>Add a folder to watch</source>
        <translation>添加要监视的文件夹</translation>
    </message>
    <message>
        <source>The address of the web page to fetch</source>
        <translation>要获取的网页地址</translation>
    </message>
    <message>
        <source>That password did not open {name}. Try another.</source>
        <translation>此密码无法打开 {name}。请换一个再试。</translation>
    </message>
    <message>
        <source>Password for {name}</source>
        <translation>{name} 的密码</translation>
    </message>
    <message>
        <source>Read again in this encoding, such as gbk, big5, cp1252 or auto</source>
        <translation>用指定编码重新读取，如 gbk、big5、cp1252 或 auto</translation>
    </message>
    <message>
        <source>Looking for files</source>
        <translation>正在查找文件</translation>
    </message>
    <message>
        <source>Files skipped: {count:,}. {name}: {reason}</source>
        <translation>已跳过 {count:,} 个文件。{name}：{reason}</translation>
    </message>
    <message>
        <source>There were no files to add.</source>
        <translation>没有可添加的文件。</translation>
    </message>
    <message>
        <source>Indexing is paused.</source>
        <translation>已暂停建立索引。</translation>
    </message>
    <message>
        <source>Transcribing {name}</source>
        <translation>正在转写 {name}</translation>
    </message>
    <message>
        <source>Reading files</source>
        <translation>正在读取文件</translation>
    </message>
    <message>
        <source>Passages still to be prepared for search by meaning: {count:,}</source>
        <translation>还有 {count:,} 个段落等待建立语义索引</translation>
    </message>
</context>
<context>
    <name>Launch</name>
    <message>
        <source>Deskmate cannot start</source>
        <translation>Deskmate 无法启动</translation>
    </message>
</context>
<context>
    <name>LearnedNote</name>
    <message>
        <source>Show in Memory</source>
        <translation>在记忆中查看</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Remembered: {facts}</source>
        <translation>已记住：{facts}</translation>
    </message>
</context>
<context>
    <name>LibraryPage</name>
    <message>
        <source>Filter by name, or press Enter to search the text</source>
        <translation>按名称筛选，或按 Enter 搜索全文</translation>
    </message>
    <message>
        <source>Search the library</source>
        <translation>搜索资料库</translation>
    </message>
    <message>
        <source>What to list</source>
        <translation>显示内容</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Files…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>A folder to watch…</source>
        <translation>要监视的文件夹…</translation>
    </message>
    <message>
        <source>A web page…</source>
        <translation>网页…</translation>
    </message>
    <message>
        <source>Last result</source>
        <translation>上次的结果</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>放弃…</translation>
    </message>
    <message>
        <source>Drop files or folders on this window, or press Add. Then ask about them in a chat.</source>
        <translation>把文件或文件夹拖到此窗口，或点击“添加”，然后就能在对话中提问。</translation>
    </message>
    <message>
        <source>Add a folder, and Deskmate follows its new, changed and deleted files.</source>
        <translation>添加文件夹后，Deskmate 会跟踪其中文件的新增、修改和删除。</translation>
    </message>
    <message>
        <source>No documents yet</source>
        <translation>还没有文档</translation>
    </message>
    <message>
        <source>No watched folders</source>
        <translation>没有监视中的文件夹</translation>
    </message>
    <message>
        <source>No name matches</source>
        <translation>没有匹配的名称</translation>
    </message>
    <message>
        <source>Press Enter to search the text.</source>
        <translation>按 Enter 搜索全文。</translation>
    </message>
    <message>
        <source>Deskmate answers from these files, and shows the words it used.</source>
        <translation>Deskmate 根据这些文件回答，并给出所引用的原文。</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>资料库</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>有问题</translation>
    </message>
    <message>
        <source>The workflow “{name}” did not finish.</source>
        <translation>工作流“{name}”尚未完成。</translation>
    </message>
    <message>
        <source>Deskmate is still working on the last selection. Starting this stops that.</source>
        <translation>Deskmate 仍在处理上次选择的内容。开始新任务会将其停止。</translation>
    </message>
    <message>
        <source>Stop the earlier work?</source>
        <translation>停止之前的任务？</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Outputs that are already made and will go: {count:,}.</source>
        <translation>已生成的 {count:,} 项结果将被删除。</translation>
    </message>
    <message>
        <source>Discard the unfinished run?</source>
        <translation>放弃未完成的任务？</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
</context>
<context>
    <name>Lines</name>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>MMM yyyy</source>
        <translation>yyyy年M月</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Archive</source>
        <translation>归档</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已置顶</translation>
    </message>
    <message>
        <source>Local-only</source>
        <translation>仅限本机</translation>
    </message>
</context>
<context>
    <name>LiveReply</name>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
    <message>
        <source>Using {tool}…</source>
        <translation>正在使用“{tool}”…</translation>
    </message>
    <message>
        <source>Working on: {tasks}</source>
        <translation>正在处理：{tasks}</translation>
    </message>
    <message>
        <source>Reading {what}…</source>
        <translation>正在读取 {what}…</translation>
    </message>
    <message>
        <source>{assistant} is answering…</source>
        <translation>“{assistant}”正在回答…</translation>
    </message>
    <message>
        <source>Thinking…</source>
        <translation>正在思考…</translation>
    </message>
</context>
<context>
    <name>MarkdownView</name>
    <message>
        <source>Copy table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>Copy code</source>
        <translation>复制代码</translation>
    </message>
    <message>
        <source>Quotes</source>
        <translation>引文</translation>
    </message>
</context>
<context>
    <name>Memory</name>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>Planned for {when}</source>
        <translation>计划于 {when}</translation>
    </message>
    <message>
        <source>Kept from a deleted chat</source>
        <translation>保留自已删除的对话</translation>
    </message>
    <message>
        <source>Corrected by you</source>
        <translation>你更正过</translation>
    </message>
    <message>
        <source>Added by you</source>
        <translation>由你添加</translation>
    </message>
    <message>
        <source>“{quote}”</source>
        <translation>“{quote}”</translation>
    </message>
    <message>
        <source>Your {role}</source>
        <translation>你的{role}</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
</context>
<context>
    <name>MemoryPage</name>
    <message>
        <source>People and things</source>
        <translation>人和事物</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>关系图</translation>
    </message>
    <message>
        <source>Summaries</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Token growth</source>
        <translation>Token 增长</translation>
    </message>
    <message>
        <source>Search memory</source>
        <translation>搜索记忆</translation>
    </message>
    <message>
        <source>Add a fact</source>
        <translation>添加事实</translation>
    </message>
    <message>
        <source>More about memory</source>
        <translation>记忆的更多操作</translation>
    </message>
    <message>
        <source>Views of memory</source>
        <translation>记忆视图</translation>
    </message>
    <message>
        <source>Tell Deskmate about yourself in a chat, or add a fact. What it learns will appear here.</source>
        <translation>在对话中向 Deskmate 介绍自己，或添加一条事实。它记住的内容会显示在这里。</translation>
    </message>
    <message>
        <source>Nothing remembered yet</source>
        <translation>还没有任何记忆</translation>
    </message>
    <message>
        <source>No fact matches</source>
        <translation>没有匹配的事实</translation>
    </message>
    <message>
        <source>Try a name, or fewer words.</source>
        <translation>试试输入名称，或少用几个词。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Learning is paused. No facts are taken from what you say meanwhile.</source>
        <translation>学习已暂停。在此期间，不会从你说的话中提取事实。</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>That fact is no longer in memory.</source>
        <translation>这条事实已不在记忆中。</translation>
    </message>
    <message>
        <source>Pause learning</source>
        <translation>暂停学习</translation>
    </message>
    <message>
        <source>Resume learning</source>
        <translation>继续学习</translation>
    </message>
    <message>
        <source>Read all messages again…</source>
        <translation>重新读取所有消息…</translation>
    </message>
    <message>
        <source>Export as JSON…</source>
        <translation>导出为 JSON…</translation>
    </message>
    <message>
        <source>Export as GraphML…</source>
        <translation>导出为 GraphML…</translation>
    </message>
    <message>
        <source>Forget some words…</source>
        <translation>遗忘指定文字…</translation>
    </message>
    <message>
        <source>Forget every message that holds these words</source>
        <translation>遗忘所有包含这些文字的消息</translation>
    </message>
    <message>
        <source>Read all messages again?</source>
        <translation>重新读取所有消息？</translation>
    </message>
    <message>
        <source>This helps after a change to a better model. It runs in idle time, and your own changes stay.</source>
        <translation>换用更好的模型后，这样做会有帮助。此操作在空闲时进行，你所做的修改会保留。</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>Messages that will be read again: {count:,}</source>
        <translation>将重新读取 {count:,} 条消息</translation>
    </message>
    <message>
        <source>Export facts</source>
        <translation>导出事实</translation>
    </message>
    <message>
        <source>Facts exported: {count:,}</source>
        <translation>已导出 {count:,} 条事实</translation>
    </message>
</context>
<context>
    <name>Mentions</name>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
</context>
<context>
    <name>MergeForm</name>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>People and things</source>
        <translation>人和事物</translation>
    </message>
    <message>
        <source>Choose who or what is the same as {name}. Their names and facts will be on one card.</source>
        <translation>选择与“{name}”相同的人或事物。两者的名称和事实将合并到一张卡片上。</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
</context>
<context>
    <name>MessageView</name>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Forget this message…</source>
        <translation>遗忘这条消息…</translation>
    </message>
</context>
<context>
    <name>ModelItem</name>
    <message>
        <source>Recommended for this computer</source>
        <translation>推荐用于本机</translation>
    </message>
    <message>
        <source>The file is no longer there.</source>
        <translation>文件已不存在。</translation>
    </message>
    <message>
        <source>Too large for this computer&apos;s memory.</source>
        <translation>本机内存不足以运行此模型。</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Cancel download</source>
        <translation>取消下载</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Check the files</source>
        <translation>检查文件</translation>
    </message>
    <message>
        <source>Download again</source>
        <translation>重新下载</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>All messages and documents will be indexed again, in the background.</source>
        <translation>将在后台为所有消息和文档重新建立索引。</translation>
    </message>
    <message>
        <source>Change the search model?</source>
        <translation>更换搜索模型？</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>更换</translation>
    </message>
    <message>
        <source>Downloading…</source>
        <translation>正在下载…</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Checking the files…</source>
        <translation>正在检查文件…</translation>
    </message>
    <message>
        <source>This copy is damaged: {faults}. Choose “Download again” in its menu, or install its pack.</source>
        <translation>此副本已损坏：{faults}。请在它的菜单中选择“重新下载”，或安装它的模型包。</translation>
    </message>
    <message>
        <source>This frees {size}. You can install it again later.</source>
        <translation>将释放 {size} 的空间。以后可以重新安装。</translation>
    </message>
    <message>
        <source>The files are sound.</source>
        <translation>文件完好。</translation>
    </message>
    <message>
        <source>This model has no checksums to compare its files with.</source>
        <translation>此模型没有可用于核对文件的校验和。</translation>
    </message>
    <message>
        <source>It leaves this list. Your file is not touched.</source>
        <translation>只会从此列表中移除，不会改动你的文件。</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除“{name}”？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>Models</name>
    <message>
        <source>Chat model</source>
        <translation>对话模型</translation>
    </message>
    <message>
        <source>Search model</source>
        <translation>搜索模型</translation>
    </message>
    <message>
        <source>Ranking model</source>
        <translation>排序模型</translation>
    </message>
    <message>
        <source>Speech model</source>
        <translation>语音模型</translation>
    </message>
    <message>
        <source>Writes the replies.</source>
        <translation>负责生成回复。</translation>
    </message>
    <message>
        <source>Finds messages and passages by their meaning.</source>
        <translation>按语义查找消息和段落。</translation>
    </message>
    <message>
        <source>Picks the passages that answer a question.</source>
        <translation>挑出能回答问题的段落。</translation>
    </message>
    <message>
        <source>Hears recordings and dictation. Fetched when first needed.</source>
        <translation>转写录音和听写。首次需要时才下载。</translation>
    </message>
    <message>
        <source>English only</source>
        <translation>仅英文</translation>
    </message>
    <message>
        <source>English and Chinese</source>
        <translation>中文和英文</translation>
    </message>
    <message>
        <source>{done} of {total} downloaded</source>
        <translation>已下载 {done}，共 {total}</translation>
    </message>
    <message>
        <source>{download}, and {size} once converted</source>
        <translation>{download}，转换后为 {size}</translation>
    </message>
    <message>
        <source>Stands in until {name} can be downloaded.</source>
        <translation>在能够下载 {name} 之前暂时使用。</translation>
    </message>
    <message>
        <source>Model files (*.gguf)</source>
        <translation>模型文件 (*.gguf)</translation>
    </message>
</context>
<context>
    <name>ModelsSection</name>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Graphics card if possible</source>
        <translation>优先使用显卡</translation>
    </message>
    <message>
        <source>Processor only</source>
        <translation>仅使用处理器</translation>
    </message>
    <message>
        <source>On a graphics card only</source>
        <translation>仅在显卡上</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>总是</translation>
    </message>
    <message>
        <source>Helps with hard questions, and can take minutes on a processor.</source>
        <translation>有助于回答难题，但在处理器上可能需要几分钟。</translation>
    </message>
    <message>
        <source>Open Privacy</source>
        <translation>打开隐私设置</translation>
    </message>
    <message>
        <source>Deskmate is offline</source>
        <translation>Deskmate 处于离线模式</translation>
    </message>
    <message>
        <source>Nothing can be downloaded.</source>
        <translation>无法下载任何内容。</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>With no network</source>
        <translation>没有网络时</translation>
    </message>
    <message>
        <source>Hardware</source>
        <translation>硬件</translation>
    </message>
    <message>
        <source>Run models on</source>
        <translation>模型运行方式</translation>
    </message>
    <message>
        <source>Reason before replying</source>
        <translation>回复前先推理</translation>
    </message>
    <message>
        <source>Unload idle models</source>
        <translation>释放空闲模型</translation>
    </message>
    <message>
        <source>Frees memory. The next reply starts later.</source>
        <translation>可节省内存，但下一次回复会稍慢开始。</translation>
    </message>
    <message>
        <source>After {count} minutes</source>
        <translation>{count} 分钟后</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>Four models work together, all on this computer.</source>
        <translation>四个模型协同工作，全部在本机运行。</translation>
    </message>
    <message>
        <source>A GGUF file on this computer…</source>
        <translation>本机上的 GGUF 文件…</translation>
    </message>
    <message>
        <source>A folder on this computer…</source>
        <translation>本机上的文件夹…</translation>
    </message>
    <message>
        <source>From Hugging Face…</source>
        <translation>从 Hugging Face 添加…</translation>
    </message>
    <message>
        <source>Choose a model</source>
        <translation>选择模型</translation>
    </message>
    <message>
        <source>The model&apos;s name on Hugging Face, as owner/name</source>
        <translation>模型在 Hugging Face 上的名称，格式为 owner/name</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Downloading…</source>
        <translation>正在下载…</translation>
    </message>
</context>
<context>
    <name>ModelsStep</name>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Use the stand-in</source>
        <translation>使用临时模型</translation>
    </message>
    <message>
        <source>I have a model pack…</source>
        <translation>我已有模型包…</translation>
    </message>
    <message>
        <source>I have a model file…</source>
        <translation>我已有模型文件…</translation>
    </message>
    <message>
        <source>Set up later</source>
        <translation>稍后设置</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Resume ({size} left)</source>
        <translation>继续下载（还剩 {size}）</translation>
    </message>
    <message>
        <source>Download ({size})</source>
        <translation>下载（{size}）</translation>
    </message>
    <message>
        <source>No network here? Save a model pack on a computer that has one, under Settings, Models. Bring the file over, and choose “I have a model pack…”.</source>
        <translation>这里没有网络？请在能联网的电脑上，从“设置”的“模型”中保存一个模型包，把文件拷贝过来，再选择“我已有模型包…”。</translation>
    </message>
    <message>
        <source>{name} could not be downloaded. You can try again, or let {other} stand in ({particulars}). Deskmate goes back to {name} when it can be had.</source>
        <translation>无法下载 {name}。你可以重试，或暂时使用 {other}（{particulars}）。一旦能够下载，Deskmate 会换回 {name}。</translation>
    </message>
    <message>
        <source>Downloading {name} ({number} of {count})…</source>
        <translation>正在下载 {name}（第 {number} 个，共 {count} 个）…</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Choose a chat model</source>
        <translation>选择对话模型</translation>
    </message>
    <message>
        <source>Reading the file…</source>
        <translation>正在读取文件…</translation>
    </message>
</context>
<context>
    <name>Notes</name>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Answer on this computer</source>
        <translation>在本机回答</translation>
    </message>
    <message>
        <source>Go to the conversation that is being answered</source>
        <translation>前往正在回答的对话</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>PackItem</name>
    <message>
        <source>Installing from {file}…</source>
        <translation>正在从 {file} 安装…</translation>
    </message>
    <message>
        <source>Getting it ready…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>Choose a model pack</source>
        <translation>选择模型包</translation>
    </message>
    <message>
        <source>Model packs (*.pack *.zip)</source>
        <translation>模型包 (*.pack *.zip)</translation>
    </message>
    <message>
        <source>Install…</source>
        <translation>安装…</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Model pack</source>
        <translation>模型包</translation>
    </message>
    <message>
        <source>Save the models in use as one file, or install such a file and use its models.</source>
        <translation>把正在使用的模型保存为一个文件，或安装这样的文件并使用其中的模型。</translation>
    </message>
    <message>
        <source>Now in use: {names}</source>
        <translation>现在使用：{names}</translation>
    </message>
    <message>
        <source>Save a model pack</source>
        <translation>保存模型包</translation>
    </message>
    <message>
        <source>Saved as {file}</source>
        <translation>已保存为 {file}</translation>
    </message>
    <message>
        <source>Saving the pack…</source>
        <translation>正在保存模型包…</translation>
    </message>
</context>
<context>
    <name>PageSheet</name>
    <message>
        <source>The page</source>
        <translation>页面</translation>
    </message>
</context>
<context>
    <name>PassageSearch</name>
    <message>
        <source>Type of file</source>
        <translation>文件类型</translation>
    </message>
    <message>
        <source>Last changed or sent</source>
        <translation>最后修改或发送时间</translation>
    </message>
    <message>
        <source>Any type</source>
        <translation>不限类型</translation>
    </message>
    <message>
        <source>PDFs</source>
        <translation>PDF</translation>
    </message>
    <message>
        <source>Word documents</source>
        <translation>Word 文档</translation>
    </message>
    <message>
        <source>Spreadsheets</source>
        <translation>电子表格</translation>
    </message>
    <message>
        <source>Presentations</source>
        <translation>演示文稿</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Text and Markdown</source>
        <translation>文本和 Markdown</translation>
    </message>
    <message>
        <source>Books</source>
        <translation>电子书</translation>
    </message>
    <message>
        <source>Saved web pages</source>
        <translation>已保存的网页</translation>
    </message>
    <message>
        <source>E-mail</source>
        <translation>邮件</translation>
    </message>
    <message>
        <source>Calendars and contacts</source>
        <translation>日历和联系人</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>录音和视频</translation>
    </message>
    <message>
        <source>Any date</source>
        <translation>不限日期</translation>
    </message>
    <message>
        <source>Past week</source>
        <translation>过去一周</translation>
    </message>
    <message>
        <source>Past month</source>
        <translation>过去一个月</translation>
    </message>
    <message>
        <source>Past year</source>
        <translation>过去一年</translation>
    </message>
    <message>
        <source>Between dates…</source>
        <translation>指定日期范围…</translation>
    </message>
    <message>
        <source>From</source>
        <translation>开始日期</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>结束日期</translation>
    </message>
    <message>
        <source>Sender of the e-mail</source>
        <translation>邮件的发件人</translation>
    </message>
    <message>
        <source>Passages found</source>
        <translation>找到的段落</translation>
    </message>
    <message>
        <source>Type a question or some words above, and press Enter.</source>
        <translation>在上方输入问题或关键词，然后按 Enter。</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>Loose match</source>
        <translation>相关度较低</translation>
    </message>
    <message>
        <source>Nothing was found. Try other words, or fewer filters.</source>
        <translation>没有找到结果。请换个词，或减少筛选条件。</translation>
    </message>
</context>
<context>
    <name>Places</name>
    <message>
        <source>{name}, page {page}</source>
        <translation>{name}，第 {page} 页</translation>
    </message>
</context>
<context>
    <name>Player</name>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Time in the recording</source>
        <translation>播放位置</translation>
    </message>
</context>
<context>
    <name>Presets</name>
    <message>
        <source>Everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Replies draw on this chat, your facts and earlier chats.</source>
        <translation>回复会参考本对话、你的事实和以前的对话。</translation>
    </message>
    <message>
        <source>This chat only</source>
        <translation>仅本对话</translation>
    </message>
    <message>
        <source>Replies draw on no other chat. Facts are still learned here, unless the chat is incognito.</source>
        <translation>回复不参考其他对话。除非是无痕对话，否则仍会从这里学习事实。</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Each message stands alone. Facts are still learned here, unless the chat is incognito.</source>
        <translation>每条消息各自独立。除非是无痕对话，否则仍会从这里学习事实。</translation>
    </message>
    <message>
        <source>Whole conversation</source>
        <translation>整段对话</translation>
    </message>
    <message>
        <source>As much of this conversation as fits</source>
        <translation>尽可能多地包含此对话的内容</translation>
    </message>
    <message>
        <source>Last few turns</source>
        <translation>最近几轮</translation>
    </message>
    <message>
        <source>A fixed number of recent turns</source>
        <translation>最近的若干轮对话，轮数固定</translation>
    </message>
    <message>
        <source>Recent messages</source>
        <translation>最近的消息</translation>
    </message>
    <message>
        <source>Recent messages, up to a fixed length</source>
        <translation>最近的消息，不超过固定长度</translation>
    </message>
    <message>
        <source>Summary only</source>
        <translation>仅摘要</translation>
    </message>
    <message>
        <source>A running summary of this conversation</source>
        <translation>此对话持续更新的摘要</translation>
    </message>
    <message>
        <source>Summary and last few turns</source>
        <translation>摘要和最近几轮</translation>
    </message>
    <message>
        <source>Related messages</source>
        <translation>相关消息</translation>
    </message>
    <message>
        <source>Earlier messages that bear on yours, from any chat</source>
        <translation>所有对话中与当前消息相关的历史消息</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Facts about the people and things that you name</source>
        <translation>与你提到的人和事物有关的事实</translation>
    </message>
    <message>
        <source>Linked facts</source>
        <translation>关联事实</translation>
    </message>
    <message>
        <source>Facts, and those that they lead to</source>
        <translation>事实，以及与之关联的其他事实</translation>
    </message>
</context>
<context>
    <name>PreviewDialog</name>
    <message>
        <source>What would be sent</source>
        <translation>将要发送的内容</translation>
    </message>
    <message>
        <source>Nothing. Deskmate would answer this without a model.</source>
        <translation>没有内容。Deskmate 不用模型就能回答。</translation>
    </message>
    <message>
        <source>To {url} · {tokens}</source>
        <translation>发送至 {url} · {tokens}</translation>
    </message>
    <message>
        <source>Local-only items held back: {count}</source>
        <translation>{count} 项仅限本机的内容不会发送</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>Exact request</source>
        <translation>原始请求</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Deskmate</source>
        <translation>Deskmate</translation>
    </message>
</context>
<context>
    <name>PrivacySection</name>
    <message>
        <source>Local-only marks</source>
        <translation>“仅限本机”标记</translation>
    </message>
    <message>
        <source>Remove the mark…</source>
        <translation>移除标记…</translation>
    </message>
    <message>
        <source>What was sent</source>
        <translation>发送记录</translation>
    </message>
    <message>
        <source>Mark a conversation, document, folder or fact from its menu.</source>
        <translation>可在对话、文档、文件夹或事实的菜单中添加标记。</translation>
    </message>
    <message>
        <source>Nothing is marked</source>
        <translation>没有已标记的内容</translation>
    </message>
    <message>
        <source>Nothing has been sent</source>
        <translation>尚未发送任何内容</translation>
    </message>
    <message>
        <source>Each request will be listed here.</source>
        <translation>每个请求都会列在这里。</translation>
    </message>
    <message>
        <source>No downloads, remote models, web pages or tool servers.</source>
        <translation>不下载，不使用远程模型、网页或工具服务器。</translation>
    </message>
    <message>
        <source>Nothing in it goes to a remote model.</source>
        <translation>其中的任何内容都不会发送给远程模型。</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隐私</translation>
    </message>
    <message>
        <source>Nothing leaves this computer unseen.</source>
        <translation>离开本机的内容，你都看得到。</translation>
    </message>
    <message>
        <source>Stay offline</source>
        <translation>保持离线</translation>
    </message>
    <message>
        <source>Keep this whole space local-only</source>
        <translation>将整个空间设为仅限本机</translation>
    </message>
    <message>
        <source>Local-only</source>
        <translation>仅限本机</translation>
    </message>
    <message>
        <source>These are never sent, nor is anything made from them.</source>
        <translation>这些内容及由其生成的内容都绝不会发送。</translation>
    </message>
    <message>
        <source>The latest requests to remote models. Open one to read it.</source>
        <translation>最近发给远程模型的请求。打开即可查看。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>File or folder</source>
        <translation>文件或文件夹</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Some imported messages</source>
        <translation>部分导入的消息</translation>
    </message>
    <message>
        <source>To {name}, for a reply</source>
        <translation>发送至 {name}，用于回复</translation>
    </message>
    <message>
        <source>To {name}, for memory upkeep</source>
        <translation>发送至 {name}，用于整理记忆</translation>
    </message>
    <message>
        <source>To {name}, as a test</source>
        <translation>发送至 {name}，用于测试</translation>
    </message>
    <message>
        <source>To {name}</source>
        <translation>发送至 {name}</translation>
    </message>
    <message>
        <source>Deleted. What was made from it stays local-only.</source>
        <translation>已删除。由其生成的内容仍然仅限本机。</translation>
    </message>
    <message>
        <source>Allow this to go to remote models?</source>
        <translation>允许将此内容发送给远程模型？</translation>
    </message>
    <message>
        <source>Remove the mark</source>
        <translation>移除标记</translation>
    </message>
</context>
<context>
    <name>ProfileEditor</name>
    <message>
        <source>Any OpenAI-compatible server</source>
        <translation>任何兼容 OpenAI 的服务器</translation>
    </message>
    <message>
        <source>As it appears in the chat</source>
        <translation>在对话中显示的名称</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved one</source>
        <translation>留空则沿用已保存的密钥</translation>
    </message>
    <message>
        <source>Kept in the system keyring</source>
        <translation>保存在系统密钥环中</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>列出模型</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>This server is mine, and may also write summaries and learn facts</source>
        <translation>这是我自己的服务器，也可用于生成摘要和学习事实</translation>
    </message>
    <message>
        <source>Prompt price</source>
        <translation>输入价格</translation>
    </message>
    <message>
        <source>Reply price</source>
        <translation>输出价格</translation>
    </message>
    <message>
        <source>Not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Context size</source>
        <translation>上下文长度</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>for a million tokens</source>
        <translation>每百万 token</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>token</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>There is already a remote model called {name}. Choose another name.</source>
        <translation>已有名为“{name}”的远程模型。请换一个名称。</translation>
    </message>
    <message>
        <source>Models on this server: {count}</source>
        <translation>此服务器上有 {count} 个模型</translation>
    </message>
    <message>
        <source>Asking the server…</source>
        <translation>正在连接服务器…</translation>
    </message>
    <message>
        <source>The model answers. The test of tools failed: {cause}</source>
        <translation>模型有回应，但工具测试失败：{cause}</translation>
    </message>
    <message>
        <source>The model answers. Tools work.</source>
        <translation>模型有回应，工具可用。</translation>
    </message>
</context>
<context>
    <name>ProgressLine</name>
    <message>
        <source>{done} of {total}</source>
        <translation>{done} / {total}</translation>
    </message>
</context>
<context>
    <name>ProjectActions</name>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Stop marking its new chats</source>
        <translation>不再把新对话设为仅限本机</translation>
    </message>
    <message>
        <source>Mark local-only…</source>
        <translation>设为仅限本机…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Name the new project</source>
        <translation>给新项目起名</translation>
    </message>
    <message>
        <source>Rename this project</source>
        <translation>重命名这个项目</translation>
    </message>
    <message>
        <source>Its name and instructions are erased. Its chats stay in the list, and its files in the library.</source>
        <translation>名称和指令将被抹除。对话仍留在列表中，文件仍留在资料库中。</translation>
    </message>
    <message>
        <source>Delete this project?</source>
        <translation>删除这个项目？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Its instructions, chats and sources never go to a remote model, and nor do any that join it.</source>
        <translation>它的指令、对话和资料都不会发给远程模型，以后加入的也一样。</translation>
    </message>
    <message>
        <source>Keep this project on this computer?</source>
        <translation>让这个项目只留在本机？</translation>
    </message>
    <message>
        <source>Mark local-only</source>
        <translation>设为仅限本机</translation>
    </message>
</context>
<context>
    <name>ProjectPage</name>
    <message>
        <source>Local-only</source>
        <translation>仅限本机</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>More about this project</source>
        <translation>此项目的更多操作</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>This is for my thesis on soil. Name the page for each claim.</source>
        <translation>这是我关于土壤的论文。每个论点都要注明页码。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>From the library…</source>
        <translation>从资料库…</translation>
    </message>
    <message>
        <source>Files…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Add sources</source>
        <translation>添加资料</translation>
    </message>
    <message>
        <source>A folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Chats</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Each chat in this project follows them.</source>
        <translation>本项目中的每个对话都会遵循。</translation>
    </message>
    <message>
        <source>Sources</source>
        <translation>资料</translation>
    </message>
    <message>
        <source>Its chats read these in place of the whole library.</source>
        <translation>项目中的对话只读这些，而不是整个资料库。</translation>
    </message>
    <message>
        <source>Project</source>
        <translation>项目</translation>
    </message>
</context>
<context>
    <name>QuickBox</name>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Go on in Deskmate</source>
        <translation>在 Deskmate 中继续</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提问</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>The copied text is marked as a secret, so it was not taken.</source>
        <translation>复制的文字被标记为机密，因此没有读取。</translation>
    </message>
    <message>
        <source>Explain</source>
        <translation>解释</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>翻译</translation>
    </message>
    <message>
        <source>Rewrite</source>
        <translation>改写</translation>
    </message>
    <message>
        <source>Summarise</source>
        <translation>总结</translation>
    </message>
    <message>
        <source>Stopped early</source>
        <translation>已提前停止</translation>
    </message>
    <message>
        <source>Ask more</source>
        <translation>继续提问</translation>
    </message>
    <message>
        <source>Press a number, or ask about the text</source>
        <translation>按数字键，或就这段文字提问</translation>
    </message>
    <message>
        <source>Ask Deskmate, and press Enter</source>
        <translation>向 Deskmate 提问，然后按回车键</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
</context>
<context>
    <name>QuickSection</name>
    <message>
        <source>Keys</source>
        <translation>按键</translation>
    </message>
    <message>
        <source>Copy the command</source>
        <translation>复制命令</translation>
    </message>
    <message>
        <source>Shortcut</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Stay in the tray</source>
        <translation>留在托盘中</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提问</translation>
    </message>
    <message>
        <source>A small box over any program, with the text that you selected or copied.</source>
        <translation>在任何程序上方打开一个小窗口，并附上你选中或复制的文字。</translation>
    </message>
    <message>
        <source>Start at login</source>
        <translation>登录时启动</translation>
    </message>
    <message>
        <source>In the tray, or else minimised.</source>
        <translation>启动后留在托盘中，否则最小化。</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Each gets a key, after Explain, Translate, Rewrite and Summarise.</source>
        <translation>每个助手对应一个数字键，排在解释、翻译、改写和总结之后。</translation>
    </message>
    <message>
        <source>Keep running when the window is closed.</source>
        <translation>关闭窗口后继续运行。</translation>
    </message>
    <message>
        <source>This desktop has no tray, so closing the window quits Deskmate.</source>
        <translation>这个桌面没有托盘，关闭窗口就会退出 Deskmate。</translation>
    </message>
    <message>
        <source>It works in any program. To change it, press other keys in the field.</source>
        <translation>在任何程序中都可用。要更改，请在框中按下其他按键。</translation>
    </message>
    <message>
        <source>Off. This command opens the box too: {command}</source>
        <translation>已关闭。这条命令也能打开小窗口：{command}</translation>
    </message>
    <message>
        <source>Use Ctrl or Alt with a letter, a digit or Space, or use F1 to F12.</source>
        <translation>请用 Ctrl 或 Alt 加字母、数字或空格键，或者用 F1 到 F12。</translation>
    </message>
    <message>
        <source>Another program has these keys. Choose others, or give this command a key in your desktop&apos;s settings: {command}</source>
        <translation>这些按键已被其他程序占用。请另选按键，或在桌面设置中为这条命令指定快捷键：{command}</translation>
    </message>
    <message>
        <source>This desktop lets no program set a shortcut. Give this command a key in its settings: {command}</source>
        <translation>这个桌面不允许程序设置快捷键。请在桌面设置中为这条命令指定快捷键：{command}</translation>
    </message>
</context>
<context>
    <name>Quotes</name>
    <message>
        <source>Quotes: {count}</source>
        <translation>引文：{count}</translation>
    </message>
</context>
<context>
    <name>ReadingTask</name>
    <message>
        <source>How much to read</source>
        <translation>阅读范围</translation>
    </message>
    <message>
        <source>Quick: read part of a long text</source>
        <translation>快速：长文本只读一部分</translation>
    </message>
    <message>
        <source>Thorough: read more, and wait longer</source>
        <translation>详尽：读得更多，等待更久</translation>
    </message>
    <message>
        <source>Documents left out because they have not been read: {count:,}.</source>
        <translation>有 {count:,} 个文档尚未读取，已略过。</translation>
    </message>
    <message>
        <source>This quick reading skipped {what}. Choose Thorough to read it all.</source>
        <translation>本次快速阅读跳过了 {what}。选择“详尽”即可读完全部内容。</translation>
    </message>
</context>
<context>
    <name>ReceiptItems</name>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Done in {seconds:.1f} s</source>
        <translation>已完成，用时 {seconds:.1f} 秒</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>No longer in memory</source>
        <translation>已不在记忆中</translation>
    </message>
    <message>
        <source>Ended on {day}</source>
        <translation>已于{day}结束</translation>
    </message>
    <message>
        <source>In your words: {fact}</source>
        <translation>你的表述：{fact}</translation>
    </message>
    <message>
        <source>Show in Memory</source>
        <translation>在记忆中查看</translation>
    </message>
    <message>
        <source>Show the message</source>
        <translation>查看消息</translation>
    </message>
    <message>
        <source>Correct</source>
        <translation>更正</translation>
    </message>
    <message>
        <source>More about this fact</source>
        <translation>此事实的更多操作</translation>
    </message>
    <message>
        <source>Edit the summary</source>
        <translation>编辑摘要</translation>
    </message>
    <message>
        <source>Open the document</source>
        <translation>打开文档</translation>
    </message>
</context>
<context>
    <name>ReceiptPanel</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Why this answer?</source>
        <translation>为什么这样回答？</translation>
    </message>
    <message>
        <source>This reply has been erased.</source>
        <translation>这条回复已被清除。</translation>
    </message>
    <message>
        <source>Something here was since changed or forgotten, so it and the prompt are not kept.</source>
        <translation>其中部分内容后来被修改或遗忘，因此这些内容和提示词不再保留。</translation>
    </message>
    <message>
        <source>Deskmate answered from the library itself, so no model was asked.</source>
        <translation>Deskmate 直接根据资料库作答，没有使用模型。</translation>
    </message>
    <message>
        <source>The model was given your message and nothing else.</source>
        <translation>模型只收到了你的消息，没有其他内容。</translation>
    </message>
    <message>
        <source>The reply was cut short.</source>
        <translation>回复未写完就中断了。</translation>
    </message>
    <message>
        <source>Exact prompt</source>
        <translation>完整提示词</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>思考过程</translation>
    </message>
    <message>
        <source>Tool steps</source>
        <translation>工具步骤</translation>
    </message>
    <message>
        <source>Held back on this computer</source>
        <translation>留在本机，未发送</translation>
    </message>
    <message>
        <source>Did not fit</source>
        <translation>超出长度，未采用</translation>
    </message>
    <message>
        <source>Nearest passages</source>
        <translation>最接近的段落</translation>
    </message>
    <message>
        <source>How you want to be answered</source>
        <translation>你希望的回答方式</translation>
    </message>
    <message>
        <source>The project&apos;s instructions</source>
        <translation>项目的指令</translation>
    </message>
    <message>
        <source>Remembered facts</source>
        <translation>记住的事实</translation>
    </message>
    <message>
        <source>Your profile</source>
        <translation>你的概况</translation>
    </message>
    <message>
        <source>From your documents</source>
        <translation>来自你的文档</translation>
    </message>
    <message>
        <source>From tools</source>
        <translation>来自工具</translation>
    </message>
    <message>
        <source>Recalled messages</source>
        <translation>回忆起的消息</translation>
    </message>
    <message>
        <source>Summary of this conversation</source>
        <translation>此对话的摘要</translation>
    </message>
    <message>
        <source>Recent messages</source>
        <translation>最近的消息</translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation>{count:,} 个 token</translation>
    </message>
    <message>
        <source>{used:,} of {budget:,} tokens</source>
        <translation>已用 {used:,} / {budget:,} 个 token</translation>
    </message>
    <message>
        <source>Sent through {profile}</source>
        <translation>通过 {profile} 发送</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>运行位置</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>{tokens}, estimated</source>
        <translation>{tokens}（估算）</translation>
    </message>
</context>
<context>
    <name>Recovery</name>
    <message>
        <source>All spaces and settings go back to how they were. What you have forgotten, deleted or marked local-only since then stays so. The present data is kept as a backup.</source>
        <translation>所有空间和设置都会回到当时的状态。此后遗忘或删除的内容不会重新出现，“仅限本机”标记也会保留。当前数据会保留为一份备份。</translation>
    </message>
    <message>
        <source>The database is damaged. A backup can take its place.</source>
        <translation>数据库已损坏，可以用备份来恢复。</translation>
    </message>
    <message>
        <source>Restore the backup of {time}</source>
        <translation>恢复 {time} 的备份</translation>
    </message>
    <message>
        <source>Restore from a file…</source>
        <translation>从文件恢复…</translation>
    </message>
    <message>
        <source>Restoring…</source>
        <translation>正在恢复…</translation>
    </message>
    <message>
        <source>The backup was not restored</source>
        <translation>未能恢复备份</translation>
    </message>
</context>
<context>
    <name>RemoteSection</name>
    <message>
        <source>Add a remote model</source>
        <translation>添加远程模型</translation>
    </message>
    <message>
        <source>Remote models</source>
        <translation>远程模型</translation>
    </message>
    <message>
        <source>A larger model on a server can write the replies when you choose it in a chat. You can read each request, and what is marked local-only is never sent.</source>
        <translation>在对话中选用后，可由服务器上更大的模型来回复。每个请求你都能查看，标为仅限本机的内容绝不会发送。</translation>
    </message>
    <message>
        <source>Add OpenAI, Anthropic, Gemini, DeepSeek, Qwen, Ollama or any OpenAI-compatible server.</source>
        <translation>可添加 OpenAI、Anthropic、Gemini、DeepSeek、通义千问、Ollama 或任何兼容 OpenAI 的服务器。</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>尚未添加</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Your own server</source>
        <translation>你自己的服务器</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>What goes to this server is not encrypted, the key included. Use https:// if you can.</source>
        <translation>发往此服务器的内容（包括密钥）未经加密。请尽量使用 https://。</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Make it the default</source>
        <translation>设为默认</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Asking the server…</source>
        <translation>正在连接服务器…</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除“{name}”？</translation>
    </message>
    <message>
        <source>Its key is removed too. Your conversations stay.</source>
        <translation>它的密钥也会一并移除。你的对话会保留。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>RenameForm</name>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Its other names will still find it.</source>
        <translation>用其他名称仍然可以找到它。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
</context>
<context>
    <name>RequestDialog</name>
    <message>
        <source>Its text was erased when something in it was forgotten.</source>
        <translation>因其中部分内容被遗忘，请求的文本已被清除。</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>This request held no messages.</source>
        <translation>此请求不含任何消息。</translation>
    </message>
    <message>
        <source>Exact request</source>
        <translation>原始请求</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Tool result</source>
        <translation>工具结果</translation>
    </message>
</context>
<context>
    <name>ResultTable</name>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
</context>
<context>
    <name>Rewording</name>
    <message>
        <source>Edit your message</source>
        <translation>编辑你的消息</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save and answer again</source>
        <translation>保存并重新回答</translation>
    </message>
</context>
<context>
    <name>Runner</name>
    <message>
        <source>Something went wrong inside Deskmate: {error}</source>
        <translation>Deskmate 内部出错：{error}</translation>
    </message>
</context>
<context>
    <name>Section</name>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>SelectionBar</name>
    <message>
        <source>Enter password…</source>
        <translation>输入密码…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Summarise</source>
        <translation>生成摘要</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Select two documents or folders to compare them</source>
        <translation>选择两个文档或文件夹进行比较</translation>
    </message>
    <message>
        <source>Pull the same details out of each file into a table</source>
        <translation>从每个文件中提取相同的信息，汇总成表格</translation>
    </message>
    <message>
        <source>More actions</source>
        <translation>更多操作</translation>
    </message>
    <message>
        <source>{count:,} selected</source>
        <translation>已选 {count:,} 项</translation>
    </message>
    <message>
        <source>Open in the browser</source>
        <translation>在浏览器中打开</translation>
    </message>
    <message>
        <source>Open its folder</source>
        <translation>打开所在文件夹</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>Read with a password…</source>
        <translation>使用密码读取…</translation>
    </message>
    <message>
        <source>Fix garbled text…</source>
        <translation>修复乱码…</translation>
    </message>
    <message>
        <source>Allow remote models to see it</source>
        <translation>允许远程模型查看</translation>
    </message>
    <message>
        <source>Mark local-only</source>
        <translation>设为仅限本机</translation>
    </message>
    <message>
        <source>Stop watching</source>
        <translation>停止监视</translation>
    </message>
    <message>
        <source>Remove from the library…</source>
        <translation>从资料库中移除…</translation>
    </message>
    <message>
        <source>Documents that will go: {count:,}. Deskmate erases their text, also from the citations of earlier replies. The files themselves stay.</source>
        <translation>将移除 {count:,} 个文档。Deskmate 会清除其文本，包括以往回复中的引文。文件本身会保留。</translation>
    </message>
    <message>
        <source>Remove from the library?</source>
        <translation>从资料库中移除？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>It stays local only, because its folder, a copy of it or the whole space is marked so.</source>
        <translation>它仍然仅限本机，因为所在文件夹、它的某个副本或整个空间带有此标记。</translation>
    </message>
</context>
<context>
    <name>ServerEditor</name>
    <message>
        <source>The program alone, such as npx</source>
        <translation>只填程序名称，如 npx</translation>
    </message>
    <message>
        <source>One on each line</source>
        <translation>每行一个</translation>
    </message>
    <message>
        <source>NAME=value, one on each line</source>
        <translation>NAME=value，每行一个</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Variables</source>
        <translation>环境变量</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>请求头</translation>
    </message>
    <message>
        <source>A program on this computer</source>
        <translation>本机上的程序</translation>
    </message>
    <message>
        <source>A web address</source>
        <translation>网址</translation>
    </message>
    <message>
        <source>These values are saved in a file. For a secret, write ${NAME} to take it from the environment.</source>
        <translation>这些值会保存在文件中。如需保密，可写成 ${NAME}，从环境变量中读取。</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Write each variable or header as NAME=value.</source>
        <translation>请按 NAME=value 的格式填写每个环境变量或请求头。</translation>
    </message>
    <message>
        <source>There is already a server called {name}. Choose another name.</source>
        <translation>已有名为“{name}”的服务器。请换一个名称。</translation>
    </message>
</context>
<context>
    <name>ServersSection</name>
    <message>
        <source>Add a server</source>
        <translation>添加服务器</translation>
    </message>
    <message>
        <source>Tool servers</source>
        <translation>工具服务器</translation>
    </message>
    <message>
        <source>MCP servers give assistants more tools. To use one, add its name to an assistant&apos;s tools.</source>
        <translation>MCP 服务器可为助手提供更多工具。把它的名称加入助手的工具列表即可使用。</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Add a program that Deskmate starts when it is needed, or a server&apos;s address.</source>
        <translation>可添加由 Deskmate 按需启动的程序，或服务器的地址。</translation>
    </message>
    <message>
        <source>None yet</source>
        <translation>尚未添加</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Turned off</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Turn on</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Turn off</source>
        <translation>停用</translation>
    </message>
    <message>
        <source>It answers, with these tools: {names}</source>
        <translation>响应正常，提供以下工具：{names}</translation>
    </message>
    <message>
        <source>It answers, but has no tools.</source>
        <translation>响应正常，但没有工具。</translation>
    </message>
    <message>
        <source>Starting the server…</source>
        <translation>正在启动服务器…</translation>
    </message>
    <message>
        <source>Assistants that name it will lose its tools. The program itself is not touched.</source>
        <translation>用到它的助手将无法再使用其工具。程序本身不受影响。</translation>
    </message>
    <message>
        <source>Remove {name}?</source>
        <translation>移除“{name}”？</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Remote models</source>
        <translation>远程模型</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>隐私</translation>
    </message>
    <message>
        <source>Assistants</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>Quick ask</source>
        <translation>快速提问</translation>
    </message>
    <message>
        <source>Tool servers</source>
        <translation>工具服务器</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Space</source>
        <translation>空间</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
</context>
<context>
    <name>Sound</name>
    <message>
        <source>Deskmate may not use the microphone. Allow it in the system&apos;s privacy settings.</source>
        <translation>Deskmate 没有使用麦克风的权限。请在系统的隐私设置中允许。</translation>
    </message>
    <message>
        <source>No microphone could be opened. Connect one, or choose one in the system&apos;s sound settings.</source>
        <translation>无法打开麦克风。请连接麦克风，或在系统的声音设置中选择一个。</translation>
    </message>
    <message>
        <source>No loudspeaker could be opened.</source>
        <translation>无法打开扬声器。</translation>
    </message>
</context>
<context>
    <name>SpaceList</name>
    <message>
        <source>New space</source>
        <translation>新建空间</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Switch to it</source>
        <translation>切换到此空间</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Name the new space</source>
        <translation>为新空间命名</translation>
    </message>
    <message>
        <source>Rename this space</source>
        <translation>重命名此空间</translation>
    </message>
    <message>
        <source>All that it holds is deleted. Your own files stay where they are.

Conversations: {conversations}
Facts: {facts}
Documents: {documents}</source>
        <translation>其中的所有内容将被删除。你自己的文件仍保留在原处。

对话：{conversations}
事实：{facts}
文档：{documents}</translation>
    </message>
    <message>
        <source>Delete “{name}”?</source>
        <translation>删除“{name}”？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
</context>
<context>
    <name>SplitForm</name>
    <message>
        <source>Facts</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>Name of the other one</source>
        <translation>另一个人或事物的名称</translation>
    </message>
    <message>
        <source>Choose the facts that are about someone or something else.</source>
        <translation>选择属于另一个人或事物的事实。</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆分</translation>
    </message>
</context>
<context>
    <name>Summaries</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>No summary yet. One is written when the conversation grows long.</source>
        <translation>还没有摘要。对话变长后会自动生成。</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Discard changes</source>
        <translation>放弃更改</translation>
    </message>
    <message>
        <source>Replies are given this in place of older messages. What you save here is never rewritten.</source>
        <translation>回复时会用它代替较早的消息。你在这里保存的内容不会被改写。</translation>
    </message>
</context>
<context>
    <name>SummaryTask</name>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Ask about it</source>
        <translation>就此提问</translation>
    </message>
    <message>
        <source>Summarise again</source>
        <translation>重新生成摘要</translation>
    </message>
    <message>
        <source>Summarising</source>
        <translation>正在生成摘要</translation>
    </message>
    <message>
        <source>Kept from earlier. The text has not changed since.</source>
        <translation>这是之前保存的摘要，原文此后没有变动。</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概述</translation>
    </message>
    <message>
        <source>Main points</source>
        <translation>要点</translation>
    </message>
    <message>
        <source>Summarise {files}</source>
        <translation>总结一下 {files}</translation>
    </message>
    <message>
        <source>The summary is gone: its text was changed, moved, removed or forgotten.</source>
        <translation>摘要已不再保留：原文已被修改、移动、移除或遗忘。</translation>
    </message>
</context>
<context>
    <name>TableModel</name>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>No</source>
        <translation>否</translation>
    </message>
</context>
<context>
    <name>TableTask</name>
    <message>
        <source>Add a column</source>
        <translation>添加列</translation>
    </message>
    <message>
        <source>Use a schema file…</source>
        <translation>使用 Schema 文件…</translation>
    </message>
    <message>
        <source>Name the columns instead</source>
        <translation>改为手动指定列</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Fill the table</source>
        <translation>填写表格</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存为 CSV…</translation>
    </message>
    <message>
        <source>The columns come from {name}.</source>
        <translation>各列来自 {name}。</translation>
    </message>
    <message>
        <source>Filling the table</source>
        <translation>正在填写表格</translation>
    </message>
    <message>
        <source>Name the details that you want. Each file becomes a row.</source>
        <translation>列出你想提取的信息。每个文件对应一行。</translation>
    </message>
    <message>
        <source>Click a cell to check it against its document.</source>
        <translation>点击单元格可与原文核对。</translation>
    </message>
    <message>
        <source>Choose a JSON Schema</source>
        <translation>选择 JSON Schema</translation>
    </message>
</context>
<context>
    <name>Task</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Back to the library</source>
        <translation>返回资料库</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>{names} and {count:,} more</source>
        <translation>{names} 及另外 {count:,} 项</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在启动</translation>
    </message>
    <message>
        <source>The result below is from {names}.</source>
        <translation>下面的结果来自 {names}。</translation>
    </message>
    <message>
        <source>Send the text to {name}</source>
        <translation>将文本发送至 {name}</translation>
    </message>
    <message>
        <source>On this computer</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>Web pages are left out: this works on files.</source>
        <translation>此功能只处理文件，已跳过网页。</translation>
    </message>
    <message>
        <source>Save the result</source>
        <translation>保存结果</translation>
    </message>
    <message>
        <source>result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Saved as {path}.</source>
        <translation>已保存为 {path}。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>Tasks</name>
    <message>
        <source>Leaves this computer for “{profile}”</source>
        <translation>将从本机发送至“{profile}”</translation>
    </message>
</context>
<context>
    <name>TextCard</name>
    <message>
        <source>Remove the text</source>
        <translation>移除这段文字</translation>
    </message>
    <message>
        <source>Selected text</source>
        <translation>选中的文字</translation>
    </message>
    <message>
        <source>Copied text</source>
        <translation>复制的文字</translation>
    </message>
    <message>
        <source>{name} · characters: {count:,}</source>
        <translation>{name} · {count:,} 个字符</translation>
    </message>
</context>
<context>
    <name>TextSheet</name>
    <message>
        <source>The document&apos;s text</source>
        <translation>文档的文本</translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Told on {day}: {quote}</source>
        <translation>{day} 提到：{quote}</translation>
    </message>
    <message>
        <source>No longer true. It held since {since}.</source>
        <translation>已不再成立。此前自{since}起成立。</translation>
    </message>
    <message>
        <source>Ended: {fact}</source>
        <translation>已结束：{fact}</translation>
    </message>
</context>
<context>
    <name>TopBar</name>
    <message>
        <source>Chats and pages</source>
        <translation>对话和页面</translation>
    </message>
    <message>
        <source>New chat</source>
        <translation>新对话</translation>
    </message>
</context>
<context>
    <name>Transcript</name>
    <message>
        <source>Show earlier messages</source>
        <translation>显示更早的消息</translation>
    </message>
    <message>
        <source>Show later messages</source>
        <translation>显示之后的消息</translation>
    </message>
    <message>
        <source>Answer it</source>
        <translation>回答它</translation>
    </message>
    <message>
        <source>This message has no reply.</source>
        <translation>这条消息没有回复。</translation>
    </message>
    <message>
        <source>Conversation</source>
        <translation>对话</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Quick ask…</source>
        <translation>快速提问…</translation>
    </message>
    <message>
        <source>Show Deskmate</source>
        <translation>显示 Deskmate</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
</context>
<context>
    <name>Usage</name>
    <message>
        <source>Cost {cost:.4f}</source>
        <translation>费用 {cost:.4f}</translation>
    </message>
    <message>
        <source>about {count:,} tokens</source>
        <translation>约 {count:,} 个 token</translation>
    </message>
    <message>
        <source>{count:,} tokens</source>
        <translation>{count:,} 个 token</translation>
    </message>
    <message>
        <source>{tokens}, cost {cost:.4f}</source>
        <translation>{tokens}，费用 {cost:.4f}</translation>
    </message>
</context>
<context>
    <name>UserMessage</name>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
</context>
<context>
    <name>Versions</name>
    <message>
        <source>Previous version</source>
        <translation>上一个版本</translation>
    </message>
    <message>
        <source>Next version</source>
        <translation>下一个版本</translation>
    </message>
    <message>
        <source>Version {number} of {count}</source>
        <translation>第 {number} 个版本，共 {count} 个</translation>
    </message>
</context>
<context>
    <name>Waiting</name>
    <message>
        <source>Take back</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>Waiting for a new chat</source>
        <translation>等待在新对话中发送</translation>
    </message>
</context>
<context>
    <name>Welcome</name>
    <message>
        <source>Welcome to Deskmate</source>
        <translation>欢迎使用 Deskmate</translation>
    </message>
    <message>
        <source>It remembers you and reads your documents, and all of that stays with you.
These three models suit this computer. They are downloaded once.</source>
        <translation>它能记住你、读懂你的文档，而这一切都只留在你手中。
以下三个模型适合本机，只需下载一次。</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Deskmate reads the files in it, and follows their changes.</source>
        <translation>Deskmate 会读取其中的文件，并跟踪它们的变化。</translation>
    </message>
    <message>
        <source>Add a folder of documents</source>
        <translation>添加文档文件夹</translation>
    </message>
    <message>
        <source>Skip and start chatting</source>
        <translation>跳过并开始对话</translation>
    </message>
    <message>
        <source>Deskmate is ready</source>
        <translation>Deskmate 已就绪</translation>
    </message>
    <message>
        <source>Give it something to work with now, or at any time later.</source>
        <translation>现在就给它一些资料，也可以以后随时添加。</translation>
    </message>
    <message>
        <source>Files in {folder} that will be read in the background: {count}</source>
        <translation>将在后台读取 {folder} 中的 {count} 个文件</translation>
    </message>
    <message>
        <source>{folder} holds nothing to read yet. Files that you put there will be read.</source>
        <translation>{folder} 中还没有可读取的内容。以后放入的文件会自动读取。</translation>
    </message>
    <message>
        <source>Looking through the folder…</source>
        <translation>正在查看文件夹…</translation>
    </message>
    <message>
        <source>Start chatting</source>
        <translation>开始对话</translation>
    </message>
</context>
<context>
    <name>Window</name>
    <message>
        <source>Deskmate is still working. This stops it, and keeps what is done so far.</source>
        <translation>Deskmate 仍在工作。切换会停止这项工作，已完成的部分会保留。</translation>
    </message>
    <message>
        <source>The incognito chat will be gone.</source>
        <translation>无痕对话将会消失。</translation>
    </message>
    <message>
        <source>Switch now?</source>
        <translation>现在切换？</translation>
    </message>
    <message>
        <source>Switch</source>
        <translation>切换</translation>
    </message>
</context>
<context>
    <name>Wishes</name>
    <message>
        <source>Not saved: it has {count:,} characters, and may have {most:,}.</source>
        <translation>未保存：现有 {count:,} 个字符，最多 {most:,} 个。</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>已保存。</translation>
    </message>
</context>
<context>
    <name>WorkflowTask</name>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Use a workflow file…</source>
        <translation>使用工作流文件…</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Resumed. Outputs that were already made: {count:,}.</source>
        <translation>已继续运行。此前已生成 {count:,} 项结果。</translation>
    </message>
    <message>
        <source>Step {number} of {steps}: {step}</source>
        <translation>第 {number} 步，共 {steps} 步：{step}</translation>
    </message>
    <message>
        <source>Reading files</source>
        <translation>正在读取文件</translation>
    </message>
    <message>
        <source>The workflow found nothing.</source>
        <translation>工作流没有找到任何内容。</translation>
    </message>
    <message>
        <source>This is the start of the result. Save it to have all of it.</source>
        <translation>这里只显示结果的开头。保存后可查看全部内容。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Choose a workflow</source>
        <translation>选择工作流</translation>
    </message>
</context>
<context>
    <name>Workspace</name>
    <message>
        <source>Chat</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>资料库</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>记忆</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
</context>
</TS>
