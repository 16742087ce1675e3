<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>label</name>
    <message>
        <source>Asking each of them</source>
        <translation>正在逐一提问</translation>
    </message>
    <message>
        <source>Checking {0}</source>
        <translation>正在检查 {0}</translation>
    </message>
    <message>
        <source>Combining the notes</source>
        <translation>正在合并笔记</translation>
    </message>
    <message>
        <source>Converting {0}</source>
        <translation>正在转换 {0}</translation>
    </message>
    <message>
        <source>Downloading {0}</source>
        <translation>正在下载 {0}</translation>
    </message>
    <message>
        <source>Extracting</source>
        <translation>正在提取</translation>
    </message>
    <message>
        <source>Importing</source>
        <translation>正在导入</translation>
    </message>
    <message>
        <source>Indexing {0}s</source>
        <translation>正在为{0:message}建立索引</translation>
    </message>
    <message>
        <source>Looking for GPUs</source>
        <translation>正在查找显卡</translation>
    </message>
    <message>
        <source>Making the daily backup</source>
        <translation>正在进行每日备份</translation>
    </message>
    <message>
        <source>Reading files</source>
        <translation>正在读取文件</translation>
    </message>
    <message>
        <source>Reading mail</source>
        <translation>正在读取邮件</translation>
    </message>
    <message>
        <source>Reading {0}</source>
        <translation>正在阅读 {0}</translation>
    </message>
    <message>
        <source>Transcribing</source>
        <translation>正在转写</translation>
    </message>
    <message>
        <source>Trying the {0} model</source>
        <translation>正在试运行{0:message}模型</translation>
    </message>
    <message>
        <source>Unpacking</source>
        <translation>正在解包</translation>
    </message>
    <message>
        <source>Unpacking {0}</source>
        <translation>正在解包 {0}</translation>
    </message>
    <message>
        <source>Updating memory</source>
        <translation>正在更新记忆</translation>
    </message>
    <message>
        <source>Waiting for another download of {0}</source>
        <translation>正在等待 {0} 的另一个下载任务完成</translation>
    </message>
    <message>
        <source>Waiting for another installation</source>
        <translation>正在等待另一个安装任务完成</translation>
    </message>
    <message>
        <source>Writing the comparison</source>
        <translation>正在撰写比较结果</translation>
    </message>
    <message>
        <source>Writing the summary</source>
        <translation>正在撰写摘要</translation>
    </message>
    <message>
        <source>Writing {0}</source>
        <translation>正在写入 {0}</translation>
    </message>
</context>
<context>
    <name>message</name>
    <message>
        <source>$dynamicRef and an inner $id are not supported</source>
        <translation>不支持 $dynamicRef 和内层的 $id</translation>
    </message>
    <message>
        <source>$ref leads back to itself</source>
        <translation>$ref 指回了自身</translation>
    </message>
    <message>
        <source>$ref must point at a part of this schema, as #/$defs/Name does; nothing is fetched</source>
        <translation>$ref 必须指向本 schema 的某个部分，例如 #/$defs/Name；不会从外部获取内容</translation>
    </message>
    <message>
        <source>&apos;own&apos; must be true or false.</source>
        <translation>“own”必须是 true 或 false。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; and &apos;{1}&apos; both stand for {2}.</source>
        <translation>“{0}”和“{1}”指的都是 {2}。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; comes with Deskmate and cannot be removed.</source>
        <translation>“{0}”是 Deskmate 自带的，无法移除。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is given twice</source>
        <translation>“{0}”出现了两次</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is missing</source>
        <translation>缺少“{0}”</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is not a day of the calendar.</source>
        <translation>“{0}”不是有效的日期。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; is not a whole number of days, weeks, months or years.</source>
        <translation>“{0}”不是整数的天数、周数、月数或年数。</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; must be {1}</source>
        <translation>“{0}”必须是{1:message}</translation>
    </message>
    <message>
        <source>&apos;{0}&apos; would become the default, and {1} would get the key in {2}.</source>
        <translation>“{0}”将成为默认模型，{1} 会因此得到 {2} 中的密钥。</translation>
    </message>
    <message>
        <source>(not read yet)</source>
        <translation>-</translation>
    </message>
    <message>
        <source>({0}, which Deskmate does not read)</source>
        <translation>-</translation>
    </message>
    <message>
        <source>A backslash is written twice.</source>
        <translation>反斜杠要写两次。</translation>
    </message>
    <message>
        <source>A backup belongs in another place.</source>
        <translation>请把备份放在别处。</translation>
    </message>
    <message>
        <source>A choice needs two labels or more, as in choice:yes,no.</source>
        <translation>选项至少需要两个标签，例如 choice:yes,no。</translation>
    </message>
    <message>
        <source>A file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>A job ({0}) keeps failing and was set aside.</source>
        <translation>一个任务（{0}）反复失败，已搁置。</translation>
    </message>
    <message>
        <source>A large one takes minutes.</source>
        <translation>索引较大时需要几分钟。</translation>
    </message>
    <message>
        <source>A message may hold {0} characters.</source>
        <translation>一条消息最多 {0} 个字符。</translation>
    </message>
    <message>
        <source>A part of it cannot be read.</source>
        <translation>其中一部分无法读取。</translation>
    </message>
    <message>
        <source>A price must be a number, 0 or more.</source>
        <translation>价格必须是不小于 0 的数字。</translation>
    </message>
    <message>
        <source>A query may have at most {0} characters.</source>
        <translation>查询最多 {0} 个字符。</translation>
    </message>
    <message>
        <source>A question, or a few words.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>A remote model needs a name: the one that its server knows it by.</source>
        <translation>请填写远程模型在其服务器上的名称。</translation>
    </message>
    <message>
        <source>A remote model needs its server&apos;s address, such as https://example.org/v1.</source>
        <translation>请填写远程模型的服务器地址，例如 https://example.org/v1。</translation>
    </message>
    <message>
        <source>A remote model&apos;s profile needs a name, on one line.</source>
        <translation>请为远程模型起一个名称，且不能换行。</translation>
    </message>
    <message>
        <source>A secure connection to the site could not be made.</source>
        <translation>无法与该网站建立安全连接。</translation>
    </message>
    <message>
        <source>A server&apos;s address may hold no user name, password or query, since it is saved in a file.</source>
        <translation>服务器地址会保存在文件中，因此不能包含用户名、密码或查询参数。</translation>
    </message>
    <message>
        <source>A space needs a name.</source>
        <translation>请为空间命名。</translation>
    </message>
    <message>
        <source>A spreadsheet is asked with a query, and has no pages to open.</source>
        <translation>电子表格要用查询来问，没有可以打开的页。</translation>
    </message>
    <message>
        <source>A step can use only those above it</source>
        <translation>每个步骤只能使用排在它前面的步骤</translation>
    </message>
    <message>
        <source>A tool must be a named function with a docstring, which tells the model when to use it.</source>
        <translation>工具必须是有名称和 docstring 的函数，docstring 用来告诉模型何时使用它。</translation>
    </message>
    <message>
        <source>Add it again.</source>
        <translation>请重新添加。</translation>
    </message>
    <message>
        <source>Add it by name to bring it back.</source>
        <translation>单独添加该文件即可找回。</translation>
    </message>
    <message>
        <source>Add longer text as a document.</source>
        <translation>更长的文本请作为文档添加。</translation>
    </message>
    <message>
        <source>Adding it was interrupted.</source>
        <translation>添加过程被中断。</translation>
    </message>
    <message>
        <source>Allow more with --max-tokens or the reply_tokens setting.</source>
        <translation>请在“设置”的“数据”中调高回复长度上限。</translation>
    </message>
    <message>
        <source>An assistant&apos;s name is up to 60 letters, digits, spaces and hyphens.</source>
        <translation>助手名称最多 60 个字符，只能包含文字、数字、空格和连字符。</translation>
    </message>
    <message>
        <source>An expression may have at most {0} characters.</source>
        <translation>算式最多 {0} 个字符。</translation>
    </message>
    <message>
        <source>An import can take up to {0} GB.</source>
        <translation>一次最多可导入 {0} GB。</translation>
    </message>
    <message>
        <source>An incognito conversation saves nothing.</source>
        <translation>无痕对话不会保存任何内容。</translation>
    </message>
    <message>
        <source>And {0} more.</source>
        <translation>另有 {0} 处。</translation>
    </message>
    <message>
        <source>Another program has {0} open.</source>
        <translation>另一个程序正在使用 {0}。</translation>
    </message>
    <message>
        <source>Answer with one of these labels alone, as a JSON string.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Any OpenAI-compatible server</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Any text.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Ask again.</source>
        <translation>请重新提问。</translation>
    </message>
    <message>
        <source>Ask for fewer fields, or shorten their descriptions.</source>
        <translation>请减少字段，或缩短字段的说明。</translation>
    </message>
    <message>
        <source>At {0}: {1:message}.</source>
        <translation>{0:message} 处：{1:message}。</translation>
    </message>
    <message>
        <source>At {0}: {1}.</source>
        <translation>{0:message} 处：{1:message}。</translation>
    </message>
    <message>
        <source>Bearer {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Begin one with a line such as [steps.summary]</source>
        <translation>请用 [steps.summary] 这样的一行开始一个步骤</translation>
    </message>
    <message>
        <source>Cancel that first.</source>
        <translation>请先取消下载。</translation>
    </message>
    <message>
        <source>Check that the server is running, and that the address and your network are right.</source>
        <translation>请确认服务器正在运行，且地址和网络无误。</translation>
    </message>
    <message>
        <source>Check the address and the network.</source>
        <translation>请检查网址和网络。</translation>
    </message>
    <message>
        <source>Check the address, which usually ends in /v1.</source>
        <translation>请检查地址，它通常以 /v1 结尾。</translation>
    </message>
    <message>
        <source>Check your plan with the provider.</source>
        <translation>请到服务商处查看你的套餐。</translation>
    </message>
    <message>
        <source>Choose a GGUF file of this model instead.</source>
        <translation>请改用此模型的 GGUF 文件。</translation>
    </message>
    <message>
        <source>Choose another backup.</source>
        <translation>请选择其他备份。</translation>
    </message>
    <message>
        <source>Choose another first: deskmate models use {0} NAME</source>
        <translation>请先在“设置”的“模型”中选择其他模型。</translation>
    </message>
    <message>
        <source>Choose another.</source>
        <translation>请换一个。</translation>
    </message>
    <message>
        <source>Choose facts that are about {0}.</source>
        <translation>请选择与 {0} 有关的事实。</translation>
    </message>
    <message>
        <source>Close Deskmate&apos;s window and commands, and try again.</source>
        <translation>请关闭其他正在运行的 Deskmate，然后重试。</translation>
    </message>
    <message>
        <source>Copy it again</source>
        <translation>请重新复制</translation>
    </message>
    <message>
        <source>Copy it again, and save it with `deskmate remote key` or in its variable.</source>
        <translation>请重新复制，并保存到“设置”的“远程模型”或对应的环境变量中。</translation>
    </message>
    <message>
        <source>Copy the key alone.</source>
        <translation>请只复制密钥本身。</translation>
    </message>
    <message>
        <source>Could not connect to {0}.</source>
        <translation>无法连接到 {0}。</translation>
    </message>
    <message>
        <source>Could not decode</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Could not download {0}: {1:message}.</source>
        <translation>无法下载 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>Could not install {0}: it needs {1} MB, and the disk that holds {2} has less room than that.</source>
        <translation>无法安装 {0}：需要 {1} MB，但 {2} 所在的磁盘空间不足。</translation>
    </message>
    <message>
        <source>Could not install {0}: the disk that holds {1} is full.</source>
        <translation>无法安装 {0}：{1} 所在的磁盘已满。</translation>
    </message>
    <message>
        <source>Could not install {0}: {1:message}</source>
        <translation>无法安装 {0}：{1:message}</translation>
    </message>
    <message>
        <source>Could not {0}: it needs {1} MB, and the disk has {2} MB free.</source>
        <translation>无法{0:message}：需要 {1} MB，但磁盘只剩 {2} MB。</translation>
    </message>
    <message>
        <source>Deskmate cannot read this kind of file.</source>
        <translation>Deskmate 无法读取这类文件。</translation>
    </message>
    <message>
        <source>Deskmate ended suddenly while this ran.</source>
        <translation>此任务运行时，Deskmate 意外退出。</translation>
    </message>
    <message>
        <source>Deskmate has been closed.</source>
        <translation>Deskmate 已关闭。</translation>
    </message>
    <message>
        <source>Deskmate is closing.</source>
        <translation>Deskmate 正在关闭。</translation>
    </message>
    <message>
        <source>Deskmate is set to offline, and {0} is not installed.</source>
        <translation>Deskmate 处于离线模式，且尚未安装 {0}。</translation>
    </message>
    <message>
        <source>Deskmate is set to offline, so it cannot {0}.</source>
        <translation>Deskmate 处于离线模式，无法{0:message}。</translation>
    </message>
    <message>
        <source>Download it again.</source>
        <translation>请重新下载。</translation>
    </message>
    <message>
        <source>Downloading {0} ({1} MB) to stand in for it.</source>
        <translation>正在下载 {0}（{1} MB）作为临时替代。</translation>
    </message>
    <message>
        <source>Everything is indexed again in idle time.</source>
        <translation>将在空闲时为所有内容重新建立索引。</translation>
    </message>
    <message>
        <source>Export to another place.</source>
        <translation>请导出到别处。</translation>
    </message>
    <message>
        <source>FAT32 stops at 4 GB: use exFAT, or smaller models</source>
        <translation>FAT32 的单个文件上限为 4 GB，请改用 exFAT 或较小的模型</translation>
    </message>
    <message>
        <source>Fact {0} has already ended.</source>
        <translation>事实 {0} 已经结束。</translation>
    </message>
    <message>
        <source>Fact {0} has ended, so it cannot be pinned.</source>
        <translation>事实 {0} 已结束，无法置顶。</translation>
    </message>
    <message>
        <source>For a better one, see: deskmate models list</source>
        <translation>可在“设置”的“模型”中选择更好的模型。</translation>
    </message>
    <message>
        <source>Give &apos;{0}&apos; two choices or more, with commas between them.</source>
        <translation>请为“{0}”提供至少两个选项，用逗号分隔。</translation>
    </message>
    <message>
        <source>Give a question of at most {0} characters to compare them on.</source>
        <translation>请输入用于比较的问题，最多 {0} 个字符。</translation>
    </message>
    <message>
        <source>Give either an end or a length to add, not both.</source>
        <translation>结束日期和要加的时长只能给出一个。</translation>
    </message>
    <message>
        <source>Give it a &quot;type&quot;, and list fields under &quot;properties&quot;.</source>
        <translation>请为它指定 &quot;type&quot;，并在 &quot;properties&quot; 下列出字段。</translation>
    </message>
    <message>
        <source>Give one another name.</source>
        <translation>请为其中一个改名。</translation>
    </message>
    <message>
        <source>Give the key with `deskmate remote key` or DESKMATE_API_KEY.</source>
        <translation>请把密钥填入“API 密钥”一栏。</translation>
    </message>
    <message>
        <source>Give the name of the person that these facts are about.</source>
        <translation>请填写这些事实所涉及的人的名字。</translation>
    </message>
    <message>
        <source>Gives the weather in a city.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>HTTP {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>If it is in use, close Deskmate&apos;s window and commands, and try again.</source>
        <translation>如果它正被使用，请关闭其他正在运行的 Deskmate，然后重试。</translation>
    </message>
    <message>
        <source>In the file, add dd/mm/yyyy or mm/dd/yyyy to that column&apos;s heading.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>In {0}, either number may be the month.</source>
        <translation>{0} 中的两个数字都可能是月份。</translation>
    </message>
    <message>
        <source>Input should</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Install Deskmate again.</source>
        <translation>请重新安装 Deskmate。</translation>
    </message>
    <message>
        <source>Is a directory</source>
        <translation>这是一个文件夹</translation>
    </message>
    <message>
        <source>It cannot be opened, or is damaged or not {0}.</source>
        <translation>文件无法打开、已损坏，或不是{0:message}。</translation>
    </message>
    <message>
        <source>It cannot be opened: {0:message}.</source>
        <translation>无法打开：{0:message}。</translation>
    </message>
    <message>
        <source>It divides by zero.</source>
        <translation>除数为零。</translation>
    </message>
    <message>
        <source>It does not say what to extract.</source>
        <translation>其中没有说明要提取什么。</translation>
    </message>
    <message>
        <source>It has more than the limit of {0} characters.</source>
        <translation>超过了 {0} 个字符的上限。</translation>
    </message>
    <message>
        <source>It has more than the limit of {0} {1}.</source>
        <translation>{1:message}的数量超过了上限 {0:number}。</translation>
    </message>
    <message>
        <source>It has no result among the real numbers.</source>
        <translation>在实数范围内没有结果。</translation>
    </message>
    <message>
        <source>It has: {0}.</source>
        <translation>现有文件：{0}。</translation>
    </message>
    <message>
        <source>It holds no text.</source>
        <translation>其中没有文字。</translation>
    </message>
    <message>
        <source>It is a lock file of Office, and no document.</source>
        <translation>这是 Office 的锁定文件，不是文档。</translation>
    </message>
    <message>
        <source>It is copy-protected (DRM).</source>
        <translation>文件受版权保护（DRM）。</translation>
    </message>
    <message>
        <source>It is damaged or not {0}.</source>
        <translation>文件已损坏，或不是{0:message}。</translation>
    </message>
    <message>
        <source>It is damaged.</source>
        <translation>已损坏。</translation>
    </message>
    <message>
        <source>It is deleted, but its log holds a copy while another program reads the database.</source>
        <translation>已删除，但在另一个程序读取数据库期间，日志中仍留有副本。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>文件是空的。</translation>
    </message>
    <message>
        <source>It is larger than the limit of {0} MB.</source>
        <translation>大小超过了 {0} MB 的上限。</translation>
    </message>
    <message>
        <source>It is larger than the limit of {0} kB.</source>
        <translation>大小超过了 {0} kB 的上限。</translation>
    </message>
    <message>
        <source>It is locked in a way that Deskmate cannot open.</source>
        <translation>Deskmate 无法打开以这种方式加密的文件。</translation>
    </message>
    <message>
        <source>It is locked with a password.</source>
        <translation>文件设有密码。</translation>
    </message>
    <message>
        <source>It is not an ordinary file.</source>
        <translation>这不是普通文件。</translation>
    </message>
    <message>
        <source>It is not text in {0}.</source>
        <translation>这不是 {0} 编码的文本。</translation>
    </message>
    <message>
        <source>It is not text, or its encoding must be named, such as utf-16-le.</source>
        <translation>这不是文本，或者需要指定编码，例如 utf-16-le。</translation>
    </message>
    <message>
        <source>It is packed or locked in a way that Deskmate cannot open.</source>
        <translation>Deskmate 无法打开以这种方式压缩或加密的文件。</translation>
    </message>
    <message>
        <source>It is tried again at the next start, and by `deskmate memory update`.</source>
        <translation>下次启动时会重试。</translation>
    </message>
    <message>
        <source>It last said: {0}</source>
        <translation>它最后的输出是：{0}</translation>
    </message>
    <message>
        <source>It must be a JSON Schema, such as {{&quot;type&quot;: &quot;object&quot;, &quot;properties&quot;: {{…}}}}.</source>
        <translation>它必须是 JSON Schema，例如 {{&quot;type&quot;: &quot;object&quot;, &quot;properties&quot;: {{…}}}}。</translation>
    </message>
    <message>
        <source>It needs {0} MB, and {1:message}.</source>
        <translation>需要 {0} MB，但{1:message}。</translation>
    </message>
    <message>
        <source>It only lists paths, and can be deleted.</source>
        <translation>其中只记录了路径，可以删除。</translation>
    </message>
    <message>
        <source>It unpacks to more than the limit of {0} MB.</source>
        <translation>解压后超过了 {0} MB 的上限。</translation>
    </message>
    <message>
        <source>It waits to be indexed.</source>
        <translation>它正在等待建立索引。</translation>
    </message>
    <message>
        <source>It was not tried, since the model keeps failing.</source>
        <translation>模型反复出错，因此没有处理此项。</translation>
    </message>
    <message>
        <source>It was removed while it was being read.</source>
        <translation>文件在读取过程中被移除。</translation>
    </message>
    <message>
        <source>It was saved.</source>
        <translation>消息已保存。</translation>
    </message>
    <message>
        <source>Its disk may be failing.</source>
        <translation>所在磁盘可能有故障。</translation>
    </message>
    <message>
        <source>Its file may be damaged.</source>
        <translation>模型文件可能已损坏。</translation>
    </message>
    <message>
        <source>Its name is not valid Unicode.</source>
        <translation>文件名不是有效的 Unicode。</translation>
    </message>
    <message>
        <source>JSON has no {0}.</source>
        <translation>JSON 不支持 {0}。</translation>
    </message>
    <message>
        <source>Known: none.</source>
        <translation>目前一个也没有。</translation>
    </message>
    <message>
        <source>Known: {0}</source>
        <translation>现有：{0}</translation>
    </message>
    <message>
        <source>Known: {0}.</source>
        <translation>现有：{0}。</translation>
    </message>
    <message>
        <source>Learning is paused.</source>
        <translation>学习已暂停。</translation>
    </message>
    <message>
        <source>Left out: {0}</source>
        <translation>已略过：{0:message}</translation>
    </message>
    <message>
        <source>Lower its max_tokens.</source>
        <translation>请调低它的 max_tokens。</translation>
    </message>
    <message>
        <source>Make some room, and try again.</source>
        <translation>请腾出一些空间后重试。</translation>
    </message>
    <message>
        <source>Map the step over passages.</source>
        <translation>请用 map 让此步骤逐段处理。</translation>
    </message>
    <message>
        <source>Memory could not be updated.</source>
        <translation>无法更新记忆。</translation>
    </message>
    <message>
        <source>Memory may have run out.</source>
        <translation>内存可能已用尽。</translation>
    </message>
    <message>
        <source>Mend or delete it.</source>
        <translation>请修复或删除它。</translation>
    </message>
    <message>
        <source>Missing from the text, and required by the schema: {0}.</source>
        <translation>文本中缺少 schema 要求的内容：{0}。</translation>
    </message>
    <message>
        <source>NOT FOUND</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Name a GGUF file of {0}, as {1}/FILE.</source>
        <translation>请指定 {0} 中的一个 GGUF 文件，格式为 {1}/文件名。</translation>
    </message>
    <message>
        <source>Name a file to write.</source>
        <translation>请指定要写入的文件。</translation>
    </message>
    <message>
        <source>Name another file, or pass --force.</source>
        <translation>请换一个文件名。</translation>
    </message>
    <message>
        <source>Name at least one column.</source>
        <translation>请至少指定一列。</translation>
    </message>
    <message>
        <source>Name steps of one sort</source>
        <translation>请指定同一类的步骤</translation>
    </message>
    <message>
        <source>Name the model&apos;s file.</source>
        <translation>请指定模型文件。</translation>
    </message>
    <message>
        <source>Name two different documents.</source>
        <translation>请指定两个不同的文档。</translation>
    </message>
    <message>
        <source>New messages: {0}</source>
        <translation>新消息：{0} 条</translation>
    </message>
    <message>
        <source>No backup could be made.</source>
        <translation>无法创建备份。</translation>
    </message>
    <message>
        <source>No document in the library fits these filters.</source>
        <translation>资料库中没有符合筛选条件的文档。</translation>
    </message>
    <message>
        <source>No file could be read.</source>
        <translation>没有任何文件能够读取。</translation>
    </message>
    <message>
        <source>No key was given.</source>
        <translation>没有填写密钥。</translation>
    </message>
    <message>
        <source>No remote model is set up.</source>
        <translation>尚未设置远程模型。</translation>
    </message>
    <message>
        <source>No result: nothing in {0} tells whether {1} is {2} or {3}, and the answer depends on it.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>No result: the sheet has more than the limit of {0} cells.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>No space left on device</source>
        <translation>磁盘空间不足</translation>
    </message>
    <message>
        <source>No such file or directory</source>
        <translation>没有这个文件或文件夹</translation>
    </message>
    <message>
        <source>No two of its answers fit the model together.</source>
        <translation>模型无法同时容纳它的任何两个结果。</translation>
    </message>
    <message>
        <source>Nobody and nothing is known as &apos;{0}&apos;.</source>
        <translation>记忆中没有名为“{0}”的人或事物。</translation>
    </message>
    <message>
        <source>Not a directory</source>
        <translation>这不是文件夹</translation>
    </message>
    <message>
        <source>Note: in {0}, the point in {1} was read as a decimal point.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Note: this leaves out {0} with the sheet&apos;s own totals.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Note: {0} is in {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Nothing was found.</source>
        <translation>没有找到任何内容。</translation>
    </message>
    <message>
        <source>Nothing was installed.</source>
        <translation>没有安装任何内容。</translation>
    </message>
    <message>
        <source>Offer fewer tools.</source>
        <translation>请减少工具的数量。</translation>
    </message>
    <message>
        <source>Only a reply that was cut short can be continued.</source>
        <translation>只有未写完的回复才能继续。</translation>
    </message>
    <message>
        <source>Only one SELECT is allowed, and it may read nothing but the tables.</source>
        <translation>只允许一条 SELECT 语句，且只能读取这些表。</translation>
    </message>
    <message>
        <source>Only the last message, or one that has a reply, can be answered again.</source>
        <translation>只有最后一条消息或已有回复的消息才能重新回答。</translation>
    </message>
    <message>
        <source>Open it again.</source>
        <translation>请重新打开。</translation>
    </message>
    <message>
        <source>Other users can open {0}, and it could not be made private: {1:message}.</source>
        <translation>其他用户可以打开 {0}，且无法将其设为私有：{1:message}。</translation>
    </message>
    <message>
        <source>Permission denied</source>
        <translation>没有权限</translation>
    </message>
    <message>
        <source>Prompt tokens</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Prompt tokens under each memory preset</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Put text that holds a backslash, such as a Windows path, in &apos;single quotes&apos;.</source>
        <translation>含反斜杠的文本（例如 Windows 路径）请放在 &apos;单引号&apos; 中。</translation>
    </message>
    <message>
        <source>Query: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Read-only file system</source>
        <translation>文件系统为只读</translation>
    </message>
    <message>
        <source>Reading it took longer than the limit of {0} minutes.</source>
        <translation>读取时间超过了 {0} 分钟的上限。</translation>
    </message>
    <message>
        <source>Reading it took longer than {0} minutes.</source>
        <translation>读取时间超过了 {0} 分钟。</translation>
    </message>
    <message>
        <source>Rename it.</source>
        <translation>请重命名。</translation>
    </message>
    <message>
        <source>Result: no row matches.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Resume it first.</source>
        <translation>请先继续学习。</translation>
    </message>
    <message>
        <source>Rows covered: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Save it without a password.</source>
        <translation>请去掉密码后另存。</translation>
    </message>
    <message>
        <source>Save one with `deskmate remote key`, or set the variable that `deskmate remote list` names.</source>
        <translation>请在“设置”的“远程模型”中保存密钥。</translation>
    </message>
    <message>
        <source>Save the right one with `deskmate remote key`, or set the variable that `deskmate remote list` names.</source>
        <translation>请在“设置”的“远程模型”中保存正确的密钥。</translation>
    </message>
    <message>
        <source>Save to another.</source>
        <translation>请保存为其他文件。</translation>
    </message>
    <message>
        <source>Saved: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Say OK.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Say which text to forget.</source>
        <translation>请说明要遗忘哪段文字。</translation>
    </message>
    <message>
        <source>See what it offers with `deskmate remote models`.</source>
        <translation>在“设置”的“远程模型”中编辑它，点击“列出模型”即可查看可用的模型。</translation>
    </message>
    <message>
        <source>Set that address with `deskmate remote set --url`.</source>
        <translation>请在“设置”的“远程模型”中改用该地址。</translation>
    </message>
    <message>
        <source>Set {0} instead.</source>
        <translation>请改为设置环境变量 {0}。</translation>
    </message>
    <message>
        <source>Several are called &apos;{0}&apos;.</source>
        <translation>有多个人或事物名为“{0}”。</translation>
    </message>
    <message>
        <source>Several conversations are titled &apos;{0}&apos;.</source>
        <translation>有多个对话的标题是“{0}”。</translation>
    </message>
    <message>
        <source>Shorten the message, or give the model&apos;s real limit with `deskmate remote set --context TOKENS`.</source>
        <translation>请缩短消息，或在“设置”的“远程模型”中填写模型实际的上下文长度。</translation>
    </message>
    <message>
        <source>Result, cut to the first {0} of {1} rows:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Euro Currency</source>
        <translation>-</translation>
    </message>
    <message>
        <source>General Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>General Number</source>
        <translation>-</translation>
    </message>
    <message>
        <source>It is damaged or not a spreadsheet.</source>
        <translation>文件已损坏，或不是电子表格。</translation>
    </message>
    <message>
        <source>It is damaged or not an e-mail or a saved page: it has none of their headers.</source>
        <translation>文件已损坏，或不是电子邮件或保存的网页：其中没有相应的标头。</translation>
    </message>
    <message>
        <source>It is too large or too deeply nested to be read.</source>
        <translation>文件过大或嵌套过深，无法读取。</translation>
    </message>
    <message>
        <source>Long Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Long Time</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Medium Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Medium Time</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Note: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Save a copy without the password.</source>
        <translation>请另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>Save it as .docx or .pptx.</source>
        <translation>请另存为 .docx 或 .pptx。</translation>
    </message>
    <message>
        <source>Short Date</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Short Time</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Sum of {0} in all {1} rows: {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>That date lies outside the years 1 to 9999.</source>
        <translation>该日期不在公元 1 年到 9999 年之间。</translation>
    </message>
    <message>
        <source>That holds spaces or characters that no key has.</source>
        <translation>其中含有空格或密钥中不该有的字符。</translation>
    </message>
    <message>
        <source>That is not arithmetic.</source>
        <translation>这不是算式。</translation>
    </message>
    <message>
        <source>The API key holds spaces or characters that no key has.</source>
        <translation>API 密钥中含有空格或不该有的字符。</translation>
    </message>
    <message>
        <source>The GPU could not be used, so {0} runs on the CPU.</source>
        <translation>无法使用显卡，因此{0:message}将在处理器上运行。</translation>
    </message>
    <message>
        <source>The MCP server &apos;{0}&apos;</source>
        <translation>MCP 服务器“{0}”</translation>
    </message>
    <message>
        <source>The MCP server &apos;{0}&apos; is disabled in {1}.</source>
        <translation>MCP 服务器“{0}”已在 {1} 中停用。</translation>
    </message>
    <message>
        <source>The MCP server &apos;{0}&apos; needs the environment variable {1}.</source>
        <translation>MCP 服务器“{0}”需要环境变量 {1}。</translation>
    </message>
    <message>
        <source>The address must begin with http:// or https://.</source>
        <translation>网址必须以 http:// 或 https:// 开头。</translation>
    </message>
    <message>
        <source>The address, or the site&apos;s answer, is not valid.</source>
        <translation>网址或网站的响应无效。</translation>
    </message>
    <message>
        <source>The answer is not complete JSON</source>
        <translation>回答不是完整的 JSON</translation>
    </message>
    <message>
        <source>The arguments are not a JSON object.</source>
        <translation>参数不是 JSON 对象。</translation>
    </message>
    <message>
        <source>The arguments are wrong at {0}: {1}</source>
        <translation>参数在 {0} 处有误：{1}</translation>
    </message>
    <message>
        <source>The arguments of the tool &apos;{0}&apos; cannot be given as JSON: {1}</source>
        <translation>工具“{0}”的参数无法用 JSON 表示：{1}</translation>
    </message>
    <message>
        <source>The backup {0} is damaged ({1:message}).</source>
        <translation>备份 {0} 已损坏（{1:message}）。</translation>
    </message>
    <message>
        <source>The chat model cannot be held to this schema: llama.cpp refused its grammar.</source>
        <translation>无法让对话模型遵循此 schema：llama.cpp 不接受它的语法。</translation>
    </message>
    <message>
        <source>The chat model could not make room for {0} tokens.</source>
        <translation>对话模型无法为 {0} 个 token 分配空间。</translation>
    </message>
    <message>
        <source>The chat model could not read its prompt (llama.cpp error {0}).</source>
        <translation>对话模型无法读取提示词（llama.cpp 错误 {0}）。</translation>
    </message>
    <message>
        <source>The chat model gave no usable token.</source>
        <translation>对话模型没有生成可用的 token。</translation>
    </message>
    <message>
        <source>The chat model has no token with which to keep to the schema.</source>
        <translation>对话模型没有任何符合此 schema 的 token。</translation>
    </message>
    <message>
        <source>The chat model&apos;s file holds a kind of model that does not write text.</source>
        <translation>对话模型文件中的模型不能生成文本。</translation>
    </message>
    <message>
        <source>The chat model&apos;s file is missing: {0}</source>
        <translation>找不到对话模型的文件：{0}</translation>
    </message>
    <message>
        <source>The chat model&apos;s file {0} is damaged or of an unsupported kind ({1:message}).</source>
        <translation>对话模型文件 {0} 已损坏，或类型不受支持（{1:message}）。</translation>
    </message>
    <message>
        <source>The content filter at {0} stopped the reply.</source>
        <translation>{0} 的内容过滤器中止了回复。</translation>
    </message>
    <message>
        <source>The context of {0} is too small to read a long text in parts.</source>
        <translation>{0} 的上下文太短，无法分段阅读长文本。</translation>
    </message>
    <message>
        <source>The context size must be a whole number of tokens, {0} or more.</source>
        <translation>上下文长度必须是整数，且不少于 {0} 个 token。</translation>
    </message>
    <message>
        <source>The conversation has been deleted.</source>
        <translation>此对话已被删除。</translation>
    </message>
    <message>
        <source>The conversation has no messages of yours to replay.</source>
        <translation>此对话中没有你的消息可供重放。</translation>
    </message>
    <message>
        <source>The data folder {0} cannot be used: {1:message}.</source>
        <translation>无法使用数据文件夹 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>The data must be backed up before this release converts it, and that failed.</source>
        <translation>此版本在转换数据前必须先备份，但备份失败了。</translation>
    </message>
    <message>
        <source>The database {0}</source>
        <translation>数据库 {0}</translation>
    </message>
    <message>
        <source>The database {0} cannot be used: {1:message}.</source>
        <translation>无法使用数据库 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>The database {0} is damaged: {1:message}.</source>
        <translation>数据库 {0} 已损坏：{1:message}。</translation>
    </message>
    <message>
        <source>The date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>The document has been changed or removed since then.</source>
        <translation>此文档后来已被修改或移除。</translation>
    </message>
    <message>
        <source>The document has been read again or removed meanwhile.</source>
        <translation>此文档在此期间已被重新读取或移除。</translation>
    </message>
    <message>
        <source>The document reader</source>
        <translation>文档读取程序</translation>
    </message>
    <message>
        <source>The download of {0} was cancelled.</source>
        <translation>已取消下载 {0}。</translation>
    </message>
    <message>
        <source>The first: {0:message}</source>
        <translation>第一个：{0:message}</translation>
    </message>
    <message>
        <source>The folder holds no file that Deskmate can read.</source>
        <translation>该文件夹中没有 Deskmate 能读取的文件。</translation>
    </message>
    <message>
        <source>The folders that are marked local-only could not be looked at yet.</source>
        <translation>暂时无法查看仅限本机的文件夹。</translation>
    </message>
    <message>
        <source>The formats are {0}.</source>
        <translation>可用的格式：{0}。</translation>
    </message>
    <message>
        <source>The keyring is locked</source>
        <translation>密钥环已锁定</translation>
    </message>
    <message>
        <source>The keyword index in {0} is damaged.</source>
        <translation>{0} 中的关键词索引已损坏。</translation>
    </message>
    <message>
        <source>The limit of {0} steps is reached, so the model answers with what it has.</source>
        <translation>已达到 {0} 步的上限，模型将根据已有信息回答。</translation>
    </message>
    <message>
        <source>The memory part &apos;{0}&apos; ({1}) could not be loaded: {2:message}</source>
        <translation>无法加载记忆组件“{0}”（{1}）：{2:message}</translation>
    </message>
    <message>
        <source>The message is empty.</source>
        <translation>消息是空的。</translation>
    </message>
    <message>
        <source>The message is too long for {0}: it needs {1} tokens, and the model reads {2}.</source>
        <translation>这条消息对 {0} 来说太长：需要 {1} 个 token，而模型只能读取 {2} 个。</translation>
    </message>
    <message>
        <source>The message was deleted while its reply was being written.</source>
        <translation>回复还在撰写时，消息已被删除。</translation>
    </message>
    <message>
        <source>The model &apos;{0}&apos; was not found: there is no such file or folder, and it is neither a Hugging Face repository (owner/name) nor one of {1}.</source>
        <translation>找不到模型“{0}”：没有这个文件或文件夹，它也不是 Hugging Face 仓库（owner/name）或以下模型之一：{1}。</translation>
    </message>
    <message>
        <source>The model repeated a call, so it answers with what it has.</source>
        <translation>模型重复调用了同一工具，将根据已有信息回答。</translation>
    </message>
    <message>
        <source>The model&apos;s chat template is damaged: {0:message}</source>
        <translation>模型的对话模板已损坏：{0:message}</translation>
    </message>
    <message>
        <source>The model&apos;s chat template refused this conversation: {0:message}</source>
        <translation>模型的对话模板不接受此对话：{0:message}</translation>
    </message>
    <message>
        <source>The models that read scans are missing.</source>
        <translation>缺少识别扫描件的模型。</translation>
    </message>
    <message>
        <source>The name of {0} must end in one of {1}.</source>
        <translation>{0} 的扩展名必须是以下之一：{1}。</translation>
    </message>
    <message>
        <source>The only one is the file to save.</source>
        <translation>唯一的文件就是用来保存结果的那个。</translation>
    </message>
    <message>
        <source>The others go on.</source>
        <translation>其他任务会继续进行。</translation>
    </message>
    <message>
        <source>The page viewer</source>
        <translation>页面查看程序</translation>
    </message>
    <message>
        <source>The password is wrong.</source>
        <translation>密码不正确。</translation>
    </message>
    <message>
        <source>The path is empty.</source>
        <translation>路径是空的。</translation>
    </message>
    <message>
        <source>The prompt is too long for {0}.</source>
        <translation>提示词对 {0} 来说太长。</translation>
    </message>
    <message>
        <source>The query</source>
        <translation>查询</translation>
    </message>
    <message>
        <source>The query failed: {0:message}.</source>
        <translation>查询失败：{0:message}。</translation>
    </message>
    <message>
        <source>The query is empty.</source>
        <translation>查询是空的。</translation>
    </message>
    <message>
        <source>The query is longer than {0} characters.</source>
        <translation>查询超过了 {0} 个字符。</translation>
    </message>
    <message>
        <source>The query names none of the tables: {0}.</source>
        <translation>查询没有用到以下任何一个表：{0}。</translation>
    </message>
    <message>
        <source>The query reads no table.</source>
        <translation>查询没有读取任何表。</translation>
    </message>
    <message>
        <source>The quota or credit of your account at {0} is used up.</source>
        <translation>你在 {0} 的账户配额或余额已用完。</translation>
    </message>
    <message>
        <source>The ready-made schemas are list, date and choice:a,b,c.</source>
        <translation>现成的 schema 有 list、date 和 choice:a,b,c。</translation>
    </message>
    <message>
        <source>The reply from {0} broke off before it was finished.</source>
        <translation>来自 {0} 的回复尚未写完就中断了。</translation>
    </message>
    <message>
        <source>The reply from {0} stalled: nothing came for {1} seconds.</source>
        <translation>来自 {0} 的回复停住了：{1} 秒内没有收到任何内容。</translation>
    </message>
    <message>
        <source>The reply of {0} was cut off at the limit of {1} tokens.</source>
        <translation>{0} 的回复达到 {1} 个 token 的上限，已被截断。</translation>
    </message>
    <message>
        <source>The reply reached its length limit before it was finished.</source>
        <translation>回复尚未写完就达到了长度上限。</translation>
    </message>
    <message>
        <source>The reply was stopped.</source>
        <translation>回复已停止。</translation>
    </message>
    <message>
        <source>The result is too large.</source>
        <translation>结果太大。</translation>
    </message>
    <message>
        <source>The rows that this query covers cannot be told.</source>
        <translation>无法确定此查询涉及哪些行。</translation>
    </message>
    <message>
        <source>The schema</source>
        <translation>此 schema</translation>
    </message>
    <message>
        <source>The schema leaves no room for the text in the model&apos;s context of {0} tokens.</source>
        <translation>此 schema 占满了模型 {0} 个 token 的上下文，没有空间留给文本。</translation>
    </message>
    <message>
        <source>The schema {0}</source>
        <translation>Schema 文件 {0}</translation>
    </message>
    <message>
        <source>The search index of {0}s is being built.</source>
        <translation>正在建立{0:message}的搜索索引。</translation>
    </message>
    <message>
        <source>The search index of {0}s was damaged, and is being built again.</source>
        <translation>{0:message}的搜索索引已损坏，正在重建。</translation>
    </message>
    <message>
        <source>The search model fails on a {0}, so only its words find it for now.</source>
        <translation>搜索模型无法处理某条{0:message}，暂时只能按关键词找到它。</translation>
    </message>
    <message>
        <source>The search model fails on its text.</source>
        <translation>搜索模型无法处理其中的文本。</translation>
    </message>
    <message>
        <source>The search model gave a vector that holds no numbers.</source>
        <translation>搜索模型给出的向量不含有效数值。</translation>
    </message>
    <message>
        <source>The server&apos;s address has a host or port that is not valid.</source>
        <translation>服务器地址中的主机或端口无效。</translation>
    </message>
    <message>
        <source>The server&apos;s address must be http:// or https:// and then a host, without spaces.</source>
        <translation>服务器地址必须以 http:// 或 https:// 开头，后接主机名，且不含空格。</translation>
    </message>
    <message>
        <source>The site answered {0} {1}.</source>
        <translation>网站返回了 {0} {1}。</translation>
    </message>
    <message>
        <source>The site could not be reached, or broke off.</source>
        <translation>无法访问该网站，或连接已中断。</translation>
    </message>
    <message>
        <source>The site gave no answer in {0} seconds.</source>
        <translation>网站在 {0} 秒内没有响应。</translation>
    </message>
    <message>
        <source>The site redirects without end.</source>
        <translation>网站不停地重定向。</translation>
    </message>
    <message>
        <source>The spreadsheet has been read again or removed meanwhile.</source>
        <translation>此电子表格在此期间已被重新读取或移除。</translation>
    </message>
    <message>
        <source>The step &apos;{0}&apos; failed.</source>
        <translation>步骤“{0}”失败。</translation>
    </message>
    <message>
        <source>The step &apos;{0}&apos; reached its max_tokens of {1}, so its text may be cut.</source>
        <translation>步骤“{0}”达到了 max_tokens 上限 {1}，文本可能不完整。</translation>
    </message>
    <message>
        <source>The system keyring is locked.</source>
        <translation>系统密钥环已锁定。</translation>
    </message>
    <message>
        <source>The table {0} points at rows that are gone.</source>
        <translation>表 {0} 引用了已不存在的记录。</translation>
    </message>
    <message>
        <source>The tenant must give two months&apos; notice in writing, and the deposit of 1,450 euros is then returned.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>The text bears out nothing that {0} wrote.</source>
        <translation>{0} 所写的内容在原文中都找不到依据。</translation>
    </message>
    <message>
        <source>The text has more than the limit of {0} characters.</source>
        <translation>文本超过了 {0} 个字符的上限。</translation>
    </message>
    <message>
        <source>The text is empty.</source>
        <translation>文本是空的。</translation>
    </message>
    <message>
        <source>The text is too long for the chat model, whose context holds {0} tokens.</source>
        <translation>文本对于对话模型来说太长，其上下文只能容纳 {0} 个 token。</translation>
    </message>
    <message>
        <source>The text is too long for the chat model: it takes {0} tokens, and the model&apos;s context holds {1}, reply included.</source>
        <translation>文本对于对话模型来说太长：需要 {0} 个 token，而模型的上下文连同回复只能容纳 {1} 个。</translation>
    </message>
    <message>
        <source>The text is too long to list items from: the limit is about {0} tokens.</source>
        <translation>文本太长，无法从中列出条目：上限约为 {0} 个 token。</translation>
    </message>
    <message>
        <source>The text is {0} tokens too long for the model.</source>
        <translation>文本比模型的上限多出 {0} 个 token。</translation>
    </message>
    <message>
        <source>The time for tools has run out, so the model answers with what it has.</source>
        <translation>使用工具的时间已到，模型将根据已有信息回答。</translation>
    </message>
    <message>
        <source>The timeout must be above 0 and at most 3600 seconds.</source>
        <translation>超时时间必须大于 0 且不超过 3600 秒。</translation>
    </message>
    <message>
        <source>The title is empty.</source>
        <translation>标题是空的。</translation>
    </message>
    <message>
        <source>The tool &apos;{0}&apos; must take all of its arguments by name.</source>
        <translation>工具“{0}”的所有参数都必须能按名称传入。</translation>
    </message>
    <message>
        <source>The tool gave no answer in {0} seconds.</source>
        <translation>工具在 {0} 秒内没有响应。</translation>
    </message>
    <message>
        <source>The tool tried to end the program.</source>
        <translation>该工具试图结束程序。</translation>
    </message>
    <message>
        <source>The tool&apos;s schema is faulty: {0}</source>
        <translation>工具的 schema 有误：{0}</translation>
    </message>
    <message>
        <source>The tools and their results leave {0} no room to reply.</source>
        <translation>工具及其结果占满了上下文，{0} 没有空间回复。</translation>
    </message>
    <message>
        <source>The user did not allow it.</source>
        <translation>你没有允许此操作。</translation>
    </message>
    <message>
        <source>The vector index of {0}s does not agree with the database.</source>
        <translation>{0:message}的向量索引与数据库不一致。</translation>
    </message>
    <message>
        <source>The video has no transcript.</source>
        <translation>此视频没有字幕。</translation>
    </message>
    <message>
        <source>The video is private, restricted or gone.</source>
        <translation>此视频未公开、受到限制或已不存在。</translation>
    </message>
    <message>
        <source>The watched folders could not be checked.</source>
        <translation>无法检查监视中的文件夹。</translation>
    </message>
    <message>
        <source>The weights of {0} in {1} are damaged: {2:message}</source>
        <translation>{1} 中 {0} 的权重已损坏：{2:message}</translation>
    </message>
    <message>
        <source>The workflow {0}</source>
        <translation>工作流“{0}”</translation>
    </message>
    <message>
        <source>The workflow {0} {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>The {0} model in {1} is damaged or of an unsupported kind: {2:message}</source>
        <translation>{1} 中的{0:message}模型已损坏，或类型不受支持：{2:message}</translation>
    </message>
    <message>
        <source>The {0} model {1} is missing from {2}.</source>
        <translation>{2} 中找不到{0:message}模型 {1}。</translation>
    </message>
    <message>
        <source>The {0} must hold between 1 and {1} characters.</source>
        <translation>{0:message}的长度必须在 1 到 {1} 个字符之间。</translation>
    </message>
    <message>
        <source>There are {0} between {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>There is already a built-in tool called &apos;{0}&apos;.</source>
        <translation>已有名为“{0}”的内置工具。</translation>
    </message>
    <message>
        <source>There is already a memory called &apos;{0}&apos;.</source>
        <translation>已有名为“{0}”的记忆模式。</translation>
    </message>
    <message>
        <source>There is already a space called &apos;{0}&apos;.</source>
        <translation>已有名为“{0}”的空间。</translation>
    </message>
    <message>
        <source>There is already an assistant called &apos;{0}&apos;: {1}</source>
        <translation>已有名为“{0}”的助手：{1}</translation>
    </message>
    <message>
        <source>There is no MCP server called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的 MCP 服务器。</translation>
    </message>
    <message>
        <source>There is no assistant called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的助手。</translation>
    </message>
    <message>
        <source>There is no backup {0}.</source>
        <translation>找不到备份 {0}。</translation>
    </message>
    <message>
        <source>There is no conversation called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的对话。</translation>
    </message>
    <message>
        <source>There is no encoding called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的编码。</translation>
    </message>
    <message>
        <source>There is no entity {0}.</source>
        <translation>找不到人或事物 {0}。</translation>
    </message>
    <message>
        <source>There is no fact {0}.</source>
        <translation>找不到事实 {0}。</translation>
    </message>
    <message>
        <source>There is no file or folder &apos;{0}&apos; in the library.</source>
        <translation>资料库中没有文件或文件夹“{0}”。</translation>
    </message>
    <message>
        <source>There is no file or folder {0}.</source>
        <translation>找不到文件或文件夹 {0}。</translation>
    </message>
    <message>
        <source>There is no file, folder or added page &apos;{0}&apos;.</source>
        <translation>找不到文件、文件夹或已添加的网页“{0}”。</translation>
    </message>
    <message>
        <source>There is no folder {0}.</source>
        <translation>找不到文件夹 {0}。</translation>
    </message>
    <message>
        <source>There is no format called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的格式。</translation>
    </message>
    <message>
        <source>There is no memory called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的记忆模式。</translation>
    </message>
    <message>
        <source>There is no message {0}.</source>
        <translation>找不到消息 {0}。</translation>
    </message>
    <message>
        <source>There is no page or heading &apos;{0}&apos; in this file.</source>
        <translation>此文件中没有页码或标题“{0}”。</translation>
    </message>
    <message>
        <source>There is no preset &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的预设。</translation>
    </message>
    <message>
        <source>There is no remote model named &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的远程模型。</translation>
    </message>
    <message>
        <source>There is no space called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的空间。</translation>
    </message>
    <message>
        <source>There is no strategy &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的策略。</translation>
    </message>
    <message>
        <source>There is no such file or folder.</source>
        <translation>没有这个文件或文件夹。</translation>
    </message>
    <message>
        <source>There is no such file.</source>
        <translation>没有这个文件。</translation>
    </message>
    <message>
        <source>There is no system keyring</source>
        <translation>系统没有密钥环</translation>
    </message>
    <message>
        <source>There is no text encoding named {0}.</source>
        <translation>没有名为 {0} 的文本编码。</translation>
    </message>
    <message>
        <source>There is no tool &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的工具。</translation>
    </message>
    <message>
        <source>There is no tool or MCP server called &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的工具或 MCP 服务器。</translation>
    </message>
    <message>
        <source>There is no workflow or file &apos;{0}&apos;.</source>
        <translation>没有名为“{0}”的工作流或文件。</translation>
    </message>
    <message>
        <source>There is nothing to back up in {0}.</source>
        <translation>{0} 中没有可备份的内容。</translation>
    </message>
    <message>
        <source>These are one entity already.</source>
        <translation>它们已经是同一个人或事物。</translation>
    </message>
    <message>
        <source>These numbers stand neither in the message nor in what was found.</source>
        <translation>这些数字既不在消息中，也不在找到的内容中。</translation>
    </message>
    <message>
        <source>This conversation uses &apos;{0}&apos;.</source>
        <translation>此对话使用的是“{0}”。</translation>
    </message>
    <message>
        <source>This holds something that is marked local-only, so it was not sent.</source>
        <translation>其中含有仅限本机的内容，因此没有发送。</translation>
    </message>
    <message>
        <source>This is marked local-only, so nothing would be sent.</source>
        <translation>此内容仅限本机，因此不会发送任何内容。</translation>
    </message>
    <message>
        <source>This is marked local-only, so the local model answers.</source>
        <translation>此内容仅限本机，因此由本地模型回答。</translation>
    </message>
    <message>
        <source>This reply draws on something local-only, so no outside tool may be used.</source>
        <translation>此回复用到了仅限本机的内容，因此不能使用外部工具。</translation>
    </message>
    <message>
        <source>This reply was not kept: something that it drew on was forgotten meanwhile.</source>
        <translation>此回复没有保存：它用到的某些内容在此期间已被遗忘。</translation>
    </message>
    <message>
        <source>This sheet cannot be queried: {0:message}.</source>
        <translation>无法查询此工作表：{0:message}。</translation>
    </message>
    <message>
        <source>This space is marked local-only, so nothing in it is given to other programs.</source>
        <translation>此空间仅限本机，其中的任何内容都不会提供给其他程序。</translation>
    </message>
    <message>
        <source>This tool needs the user&apos;s consent, and there is no way to ask for it here.</source>
        <translation>此工具需要你的同意，但在这里无法询问。</translation>
    </message>
    <message>
        <source>To allow it: deskmate offline off</source>
        <translation>如需允许，请在“设置”的“隐私”中关闭“保持离线”。</translation>
    </message>
    <message>
        <source>To bring back what it held: deskmate restore {0}</source>
        <translation>如需找回原有内容，请在“设置”的“数据”中恢复备份 {0}。</translation>
    </message>
    <message>
        <source>To do it now: deskmate memory update</source>
        <translation>保持 Deskmate 打开即可完成。</translation>
    </message>
    <message>
        <source>To forget all about yourself, delete the space.</source>
        <translation>如需遗忘关于你自己的一切，请删除此空间。</translation>
    </message>
    <message>
        <source>To get it again: deskmate models unpack FILE</source>
        <translation>如需重新获取，请在“设置”的“模型”中安装它的模型包。</translation>
    </message>
    <message>
        <source>To go on without it: {0}</source>
        <translation>如需不用它继续对话：{0:message}</translation>
    </message>
    <message>
        <source>To keep it: deskmate models use chat {0}</source>
        <translation>如需保留，请在“设置”的“模型”中选择 {0}。</translation>
    </message>
    <message>
        <source>To mend it: deskmate models download --again {0} {1}</source>
        <translation>如需修复，请在“设置”的“模型”中，从它的菜单选择“重新下载”。</translation>
    </message>
    <message>
        <source>To set one up: deskmate remote set --url URL --model NAME</source>
        <translation>可在“设置”的“远程模型”中添加。</translation>
    </message>
    <message>
        <source>To write the braces themselves, double them: {{{{{0}}}}}.</source>
        <translation>如需写出花括号本身，请写两次：{{{{{0}}}}}。</translation>
    </message>
    <message>
        <source>Today is {0} {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Try again later.</source>
        <translation>请稍后重试。</translation>
    </message>
    <message>
        <source>Try another chat model.</source>
        <translation>请换一个对话模型试试。</translation>
    </message>
    <message>
        <source>Try later, or add a subtitle file.</source>
        <translation>请稍后重试，或添加字幕文件。</translation>
    </message>
    <message>
        <source>Try utf-8, gbk or big5.</source>
        <translation>请尝试 utf-8、gbk 或 big5。</translation>
    </message>
    <message>
        <source>Try utf-8, gbk, big5 or cp1252.</source>
        <translation>请尝试 utf-8、gbk、big5 或 cp1252。</translation>
    </message>
    <message>
        <source>Two columns are called &apos;{0}&apos;.</source>
        <translation>有两列都名为“{0}”。</translation>
    </message>
    <message>
        <source>Unlock it, or set {0}.</source>
        <translation>请将其解锁，或设置环境变量 {0}。</translation>
    </message>
    <message>
        <source>Unpack it and import each.</source>
        <translation>请解压后逐个导入。</translation>
    </message>
    <message>
        <source>Unpack it first.</source>
        <translation>请先解压。</translation>
    </message>
    <message>
        <source>Unset that variable first, or choose the next default yourself.</source>
        <translation>请先清除该环境变量，或自行选择下一个默认模型。</translation>
    </message>
    <message>
        <source>Update Deskmate to install it</source>
        <translation>请更新 Deskmate 后再安装</translation>
    </message>
    <message>
        <source>Update Deskmate to open it.</source>
        <translation>请更新 Deskmate 后再打开。</translation>
    </message>
    <message>
        <source>Update Deskmate to restore it.</source>
        <translation>请更新 Deskmate 后再恢复。</translation>
    </message>
    <message>
        <source>Use one of their ids: {0}</source>
        <translation>请使用以下 ID 之一：{0}</translation>
    </message>
    <message>
        <source>Use one of their names: {0}.</source>
        <translation>请使用以下名称之一：{0}。</translation>
    </message>
    <message>
        <source>Use straight quotes (&quot;) around a value, not curly ones.</source>
        <translation>值的两边请用直引号（&quot;），不要用弯引号。</translation>
    </message>
    <message>
        <source>Use the server&apos;s Streamable HTTP address.</source>
        <translation>请使用该服务器的 Streamable HTTP 地址。</translation>
    </message>
    <message>
        <source>Use two steps</source>
        <translation>请分成两个步骤</translation>
    </message>
    <message>
        <source>Value error,</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Wait a little and try again.</source>
        <translation>请稍等片刻再试。</translation>
    </message>
    <message>
        <source>Warning: this leaves out {0} of {1} with no {2}: {3}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Warning: {0} mixes {1}, and nothing was converted.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>What has arrived is kept.</source>
        <translation>已下载的部分会保留。</translation>
    </message>
    <message>
        <source>What is the weather in Paris? Use the tool.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>What the text states does not pass the model&apos;s own checks: {0:message}</source>
        <translation>文本中的内容没有通过数据模型自身的校验：{0:message}</translation>
    </message>
    <message>
        <source>What was deleted earlier could not be wiped from the disk yet.</source>
        <translation>之前删除的内容暂时无法从磁盘上彻底清除。</translation>
    </message>
    <message>
        <source>What was found in the parts of this long text is not valid.</source>
        <translation>从这段长文本各部分找到的内容无效。</translation>
    </message>
    <message>
        <source>What you deleted could not be taken out of the backups yet.</source>
        <translation>你删除的内容暂时无法从备份中移除。</translation>
    </message>
    <message>
        <source>What you deleted or marked could not be noted beside the backups.</source>
        <translation>无法在备份旁记录你删除或标记的内容。</translation>
    </message>
    <message>
        <source>With no network, bring a model pack from another computer: deskmate models unpack FILE</source>
        <translation>如果没有网络，可从另一台电脑带来模型包，在“设置”的“模型”中安装。</translation>
    </message>
    <message>
        <source>Write DD/MM or MM/DD in the field&apos;s description.</source>
        <translation>请在字段说明中写明 DD/MM 或 MM/DD。</translation>
    </message>
    <message>
        <source>Write it as year-month-day.</source>
        <translation>请写成“年-月-日”的形式。</translation>
    </message>
    <message>
        <source>Write it more simply.</source>
        <translation>请写得简单一些。</translation>
    </message>
    <message>
        <source>Write the numbers themselves, with a decimal point, + - * / ^ % and {0}.</source>
        <translation>请直接写出数字，可使用小数点、+ - * / ^ % 以及 {0}。</translation>
    </message>
    <message>
        <source>Write the pack to another place.</source>
        <translation>请把模型包保存到别处。</translation>
    </message>
    <message>
        <source>You removed it from the library.</source>
        <translation>你已将它从资料库中移除。</translation>
    </message>
    <message>
        <source>YouTube did not give the transcript.</source>
        <translation>YouTube 没有提供字幕。</translation>
    </message>
    <message>
        <source>[Comment by {0}: {1}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[Comment: {0}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[Missing: {0:message}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[struck out:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>[struck out: {0}]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>`deskmate backups list` gives their paths.</source>
        <translation>备份列在“设置”的“数据”中。</translation>
    </message>
    <message>
        <source>`deskmate check --repair` builds it again.</source>
        <translation>在“设置”的“数据”中检查并修复，即可重建。</translation>
    </message>
    <message>
        <source>`deskmate restore` puts the newest backup in its place, and keeps the damaged file.</source>
        <translation>请在“设置”的“数据”中恢复备份，损坏的文件会保留。</translation>
    </message>
    <message>
        <source>a PDF</source>
        <translation>PDF 文件</translation>
    </message>
    <message>
        <source>docx docm doc rtf odt</source>
        <translation>-</translation>
    </message>
    <message>
        <source>h:mm AM/PM</source>
        <translation>-</translation>
    </message>
    <message>
        <source>head, script, style, template, svg, noscript, iframe, datalist, rt, rp</source>
        <translation>-</translation>
    </message>
    <message>
        <source>pptx pptm ppt odp</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a ZIP archive</source>
        <translation>ZIP 压缩包</translation>
    </message>
    <message>
        <source>3), is due.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>: Left out:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>A project&apos;s instructions may hold {0} characters.</source>
        <translation>项目的指令最多可有 {0} 个字符。</translation>
    </message>
    <message>
        <source>A project&apos;s name must hold between 1 and {0} characters.</source>
        <translation>项目名称须有 1 到 {0} 个字符。</translation>
    </message>
    <message>
        <source>A short trial gave wrong results.</source>
        <translation>简短试运行的结果有误。</translation>
    </message>
    <message>
        <source>A source of this chat was removed from the library.</source>
        <translation>此对话的一份资料已从资料库中移除。</translation>
    </message>
    <message>
        <source>Add a longer text to the library.</source>
        <translation>更长的文字请添加到资料库。</translation>
    </message>
    <message>
        <source>Add it by name to have it read.</source>
        <translation>如需读取，请单独添加它。</translation>
    </message>
    <message>
        <source>Add it to the library, and then name it or one of its messages.</source>
        <translation>请先把它添加到资料库，再指定它或其中的一封邮件。</translation>
    </message>
    <message>
        <source>Among its dates:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Cancelled on {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Contact: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Due: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>E-mails{0}: {1}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>How much notice must the tenant give?</source>
        <translation>-</translation>
    </message>
    <message>
        <source>In place of the one on {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>It has no sound that Deskmate can decode.</source>
        <translation>其中没有 Deskmate 能解码的声音。</translation>
    </message>
    <message>
        <source>It holds deleted mail or spam.</source>
        <translation>其中是已删除的邮件或垃圾邮件。</translation>
    </message>
    <message>
        <source>It holds no speech.</source>
        <translation>其中没有说话声。</translation>
    </message>
    <message>
        <source>It is a mailbox.</source>
        <translation>这是一个邮箱。</translation>
    </message>
    <message>
        <source>It is damaged from there on.</source>
        <translation>从这里起已损坏。</translation>
    </message>
    <message>
        <source>It is damaged or not a calendar.</source>
        <translation>文件已损坏，或不是日历。</translation>
    </message>
    <message>
        <source>It is damaged or not a file of contacts.</source>
        <translation>文件已损坏，或不是联系人文件。</translation>
    </message>
    <message>
        <source>It is damaged or not a mailbox.</source>
        <translation>文件已损坏，或不是邮箱。</translation>
    </message>
    <message>
        <source>It is damaged or not a recording.</source>
        <translation>它已损坏，或不是录音。</translation>
    </message>
    <message>
        <source>It is damaged or not an Outlook message.</source>
        <translation>文件已损坏，或不是 Outlook 邮件。</translation>
    </message>
    <message>
        <source>It is longer than the limit of {0} hours.</source>
        <translation>时长超过了 {0} 小时的上限。</translation>
    </message>
    <message>
        <source>It is 合同 的 一部分。</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Its dates cannot be read.</source>
        <translation>无法读取它的日期。</translation>
    </message>
    <message>
        <source>Left out, because it could not be read: {0}</source>
        <translation>无法读取，因此未使用：{0}</translation>
    </message>
    <message>
        <source>Left out, because it is no longer in the library: {0}</source>
        <translation>已不在资料库中，因此未使用：{0}</translation>
    </message>
    <message>
        <source>Moved or deleted, so the text that was kept is used: {0}</source>
        <translation>已移动或删除，因此使用保存的文本：{0}</translation>
    </message>
    <message>
        <source>Moved, and still a source of this chat: {0}</source>
        <translation>已移动，仍是此对话的资料：{0}</translation>
    </message>
    <message>
        <source>No row has both {0} and {1} in {2}.</source>
        <translation>没有哪一行的 {2} 同时是 {0} 和 {1}。</translation>
    </message>
    <message>
        <source>No source of this chat is switched on and can be read, so no document was used.</source>
        <translation>此对话没有已启用且可读取的资料，因此未使用任何文档。</translation>
    </message>
    <message>
        <source>One of the rents in New York, as well as 12 % of it (see p.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Quick ask takes at most {0} characters.</source>
        <translation>快速提问最多接收 {0} 个字符。</translation>
    </message>
    <message>
        <source>Quick ask translates or rewrites at most {0} characters.</source>
        <translation>快速提问最多翻译或改写 {0} 个字符。</translation>
    </message>
    <message>
        <source>Recordings cannot be read, since {0} is missing or unfit: {1:message}</source>
        <translation>{0} 缺失或不适用，无法读取录音：{1:message}</translation>
    </message>
    <message>
        <source>Repeats: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>Still being read, so the answer may miss some of it: {0}</source>
        <translation>仍在读取，回答可能有所遗漏：{0}</translation>
    </message>
    <message>
        <source>Summarise them again.</source>
        <translation>请重新生成摘要。</translation>
    </message>
    <message>
        <source>The chat model did not load there ({0:message}).</source>
        <translation>对话模型未能在显卡上加载（{0:message}）。</translation>
    </message>
    <message>
        <source>The conversation has no source &apos;{0}&apos;.</source>
        <translation>此对话没有资料“{0}”。</translation>
    </message>
    <message>
        <source>The documents have changed since this summary.</source>
        <translation>生成此摘要后，文档已有变动。</translation>
    </message>
    <message>
        <source>The fastest code for this processor failed, so {0} runs more slowly.</source>
        <translation>针对此处理器的最快代码运行失败，因此{0:message}会运行得慢一些。</translation>
    </message>
    <message>
        <source>The newest:</source>
        <translation>-</translation>
    </message>
    <message>
        <source>The project has been deleted.</source>
        <translation>该项目已被删除。</translation>
    </message>
    <message>
        <source>The speech model in {0} is damaged or is no Whisper model: {1:message}</source>
        <translation>{0} 中的语音模型已损坏，或不是 Whisper 模型：{1:message}</translation>
    </message>
    <message>
        <source>The tokenizer has words that the model lacks.</source>
        <translation>分词器中有模型所没有的词。</translation>
    </message>
    <message>
        <source>There is already a project called &apos;{0}&apos;.</source>
        <translation>已经有名为“{0}”的项目。</translation>
    </message>
    <message>
        <source>This computer&apos;s processor is too old for a local chat model.</source>
        <translation>这台电脑的处理器太旧，无法运行本地对话模型。</translation>
    </message>
    <message>
        <source>Unpack or save it, and add it to the library as a file of its own.</source>
        <translation>请先解压或另存，再把它单独添加到资料库。</translation>
    </message>
    <message>
        <source>Use OR, and GROUP BY {0}.</source>
        <translation>请使用 OR 和 GROUP BY {0}。</translation>
    </message>
    <message>
        <source>What is this?</source>
        <translation>-</translation>
    </message>
    <message>
        <source>When: {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a branch needs two labels or more, as in {{ yes = &quot;…&quot;, no = &quot;…&quot; }}</source>
        <translation>分支至少需要两个标签，例如 {{ yes = &quot;…&quot;, no = &quot;…&quot; }}</translation>
    </message>
    <message>
        <source>a calendar</source>
        <translation>日历</translation>
    </message>
    <message>
        <source>a couple of</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a few</source>
        <translation>-</translation>
    </message>
    <message>
        <source>a file of contacts</source>
        <translation>联系人文件</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a mailbox</source>
        <translation>邮箱</translation>
    </message>
    <message>
        <source>a name is one word, such as first_draft</source>
        <translation>名称必须是一个单词，例如 first_draft</translation>
    </message>
    <message>
        <source>a presentation</source>
        <translation>演示文稿</translation>
    </message>
    <message>
        <source>a saved web page</source>
        <translation>保存的网页</translation>
    </message>
    <message>
        <source>a spreadsheet</source>
        <translation>电子表格</translation>
    </message>
    <message>
        <source>a step has exactly one of {0}</source>
        <translation>每个步骤必须恰好包含 {0} 中的一个</translation>
    </message>
    <message>
        <source>a step maps or reduces.</source>
        <translation>一个步骤不能同时使用 map 和 reduce。</translation>
    </message>
    <message>
        <source>a step that reduces must use {{items}}</source>
        <translation>使用 reduce 的步骤必须用到 {{items}}</translation>
    </message>
    <message>
        <source>a subtitle file</source>
        <translation>字幕文件</translation>
    </message>
    <message>
        <source>a table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>a web page</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>a whole number above 0</source>
        <translation>大于 0 的整数</translation>
    </message>
    <message>
        <source>a word processor document</source>
        <translation>文字处理文档</translation>
    </message>
    <message>
        <source>an EPUB book</source>
        <translation>EPUB 电子书</translation>
    </message>
    <message>
        <source>an MCP client</source>
        <translation>-</translation>
    </message>
    <message>
        <source>an Outlook message</source>
        <translation> Outlook 邮件</translation>
    </message>
    <message>
        <source>an e-mail</source>
        <translation>电子邮件</translation>
    </message>
    <message>
        <source>an extract step gives a table and the others give text.</source>
        <translation>extract 步骤生成表格，其他步骤生成文本。</translation>
    </message>
    <message>
        <source>an image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>an object with &apos;{0}&apos; was expected</source>
        <translation>此处应为含有“{0}”的对象</translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation>-</translation>
    </message>
    <message>
        <source>another message in &apos;{0}&apos; already has the id &apos;{1}&apos;</source>
        <translation>“{0}”中已有另一条消息使用 ID“{1}”</translation>
    </message>
    <message>
        <source>answer</source>
        <translation>响应</translation>
    </message>
    <message>
        <source>ascii utf-8 utf-8-sig utf-16 gb18030 big5 cp932 euc-jp cp949 cp1250 cp1251 cp1252</source>
        <translation>-</translation>
    </message>
    <message>
        <source>bat c cc cpp cs css dart go h hpp ini java js json jsx kt log lua php pl ps1 py r rb rs scala sh sql swift tex toml ts tsx vue xml yaml yml</source>
        <translation>-</translation>
    </message>
    <message>
        <source>br, p, div, li</source>
        <translation>-</translation>
    </message>
    <message>
        <source>branch</source>
        <translation>分支</translation>
    </message>
    <message>
        <source>bridge castle field ford ham land man mouth pool port shire son stone ton town well wood worth</source>
        <translation>-</translation>
    </message>
    <message>
        <source>button, dt, label, h2, h3, h4, h5, h6, a[href^=&apos;#&apos;], [onclick], [aria-expanded], [role=tab]</source>
        <translation>-</translation>
    </message>
    <message>
        <source>characters</source>
        <translation>字符</translation>
    </message>
    <message>
        <source>chat</source>
        <translation>对话</translation>
    </message>
    <message>
        <source>chat without tools</source>
        <translation>-</translation>
    </message>
    <message>
        <source>checksum</source>
        <translation>校验和</translation>
    </message>
    <message>
        <source>columns need a schema with properties</source>
        <translation>columns 需要带有 properties 的 schema</translation>
    </message>
    <message>
        <source>coming chat</source>
        <translation>-</translation>
    </message>
    <message>
        <source>connection refused</source>
        <translation>连接被拒绝</translation>
    </message>
    <message>
        <source>convert {0}</source>
        <translation>转换 {0}</translation>
    </message>
    <message>
        <source>csv tsv</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day after tomorrow</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day before yesterday</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>day {0} from the end</source>
        <translation>-</translation>
    </message>
    <message>
        <source>deskmate conversations model {0} --local</source>
        <translation>请在对话上方选择本地模型。</translation>
    </message>
    <message>
        <source>document like</source>
        <translation>-</translation>
    </message>
    <message>
        <source>document sign</source>
        <translation>-</translation>
    </message>
    <message>
        <source>download and convert {0}</source>
        <translation>下载并转换 {0}</translation>
    </message>
    <message>
        <source>download the model {0}, only install it from a model pack</source>
        <translation>下载模型 {0}，只能从模型包安装</translation>
    </message>
    <message>
        <source>download {0}</source>
        <translation>下载 {0}</translation>
    </message>
    <message>
        <source>embedding</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>enum is empty</source>
        <translation>enum 是空的</translation>
    </message>
    <message>
        <source>every {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>every {0} {1}s</source>
        <translation>-</translation>
    </message>
    <message>
        <source>fact</source>
        <translation>事实</translation>
    </message>
    <message>
        <source>favourite {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>fetch a page</source>
        <translation>获取网页</translation>
    </message>
    <message>
        <source>fetch this page</source>
        <translation>获取此网页</translation>
    </message>
    <message>
        <source>field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>files inside</source>
        <translation>所含文件</translation>
    </message>
    <message>
        <source>forwarded message {0}</source>
        <translation>转发的邮件 {0}</translation>
    </message>
    <message>
        <source>from now</source>
        <translation>-</translation>
    </message>
    <message>
        <source>give a JSON Schema as a table, the name of its file, or a ready-made name</source>
        <translation>请以表的形式给出 JSON Schema，或给出其文件名或现成 schema 的名称</translation>
    </message>
    <message>
        <source>give an address that begins with http:// or https://</source>
        <translation>请填写以 http:// 或 https:// 开头的地址</translation>
    </message>
    <message>
        <source>give anything to another program, which might pass it on</source>
        <translation>向其他程序提供任何内容，因为对方可能会转发出去</translation>
    </message>
    <message>
        <source>give either &apos;command&apos; or &apos;url&apos;</source>
        <translation>“command”和“url”必须且只能填写一个</translation>
    </message>
    <message>
        <source>give text in quotes</source>
        <translation>请填写带引号的文本</translation>
    </message>
    <message>
        <source>html htm xhtml</source>
        <translation>-</translation>
    </message>
    <message>
        <source>in &apos;{0}&apos;, {1}.</source>
        <translation>“{0}”有误：{1:message}。</translation>
    </message>
    <message>
        <source>in month {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>in {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>it could not be saved ({0:message})</source>
        <translation>无法保存（{0:message}）</translation>
    </message>
    <message>
        <source>it does not exist, or needs a Hugging Face token</source>
        <translation>它不存在，或需要 Hugging Face 访问令牌</translation>
    </message>
    <message>
        <source>it has a password or an unusual compression; unpack the ZIP and import the JSON</source>
        <translation>它设有密码或使用了少见的压缩方式；请解压 ZIP 后导入其中的 JSON</translation>
    </message>
    <message>
        <source>it has more than {0} tools</source>
        <translation>它的工具超过了 {0} 个</translation>
    </message>
    <message>
        <source>it has no {0}</source>
        <translation>其中没有 {0}</translation>
    </message>
    <message>
        <source>it has no {0} model</source>
        <translation>其中没有{0:message}模型</translation>
    </message>
    <message>
        <source>it holds an endless number</source>
        <translation>其中有一个过长的数字</translation>
    </message>
    <message>
        <source>it holds none of Deskmate&apos;s tables</source>
        <translation>其中没有 Deskmate 的任何数据表</translation>
    </message>
    <message>
        <source>it is cut, or not in the encoding of the lines above; save the file as UTF-8</source>
        <translation>此行不完整，或与前面各行的编码不同；请将文件另存为 UTF-8</translation>
    </message>
    <message>
        <source>it is neither a conversation nor a message</source>
        <translation>这既不是对话，也不是消息</translation>
    </message>
    <message>
        <source>it is nested too deeply</source>
        <translation>嵌套层级太深</translation>
    </message>
    <message>
        <source>it is not a ChatGPT, Claude, LangChain or Deskmate export</source>
        <translation>这不是 ChatGPT、Claude、LangChain 或 Deskmate 导出的文件</translation>
    </message>
    <message>
        <source>it is not on this computer, and HF_HUB_OFFLINE is set</source>
        <translation>本机上没有它，且已设置 HF_HUB_OFFLINE</translation>
    </message>
    <message>
        <source>it is too large for a file of settings</source>
        <translation>作为配置文件，它太大了</translation>
    </message>
    <message>
        <source>it needs code of its own, which Deskmate never runs</source>
        <translation>它需要运行自带的代码，而 Deskmate 从不运行这类代码</translation>
    </message>
    <message>
        <source>item {0} is longer than {1} characters</source>
        <translation>第 {0} 项超过了 {1} 个字符</translation>
    </message>
    <message>
        <source>its FFmpeg is older than version 7</source>
        <translation>其中的 FFmpeg 低于第 7 版</translation>
    </message>
    <message>
        <source>its drive has less room than that</source>
        <translation>目标磁盘的空间不足</translation>
    </message>
    <message>
        <source>its drive takes no file of that size.</source>
        <translation>目标磁盘无法存放这么大的文件。</translation>
    </message>
    <message>
        <source>its files are not the ones that it lists</source>
        <translation>其中的文件与清单不符</translation>
    </message>
    <message>
        <source>its server cannot be reached</source>
        <translation>无法连接其服务器</translation>
    </message>
    <message>
        <source>its setting &apos;{0}&apos; asks for code to be run or a pickle to be loaded</source>
        <translation>它的设置“{0}”要求运行代码或加载 pickle 文件</translation>
    </message>
    <message>
        <source>its settings lack something ({0:message})</source>
        <translation>它的配置不完整（{0:message}）</translation>
    </message>
    <message>
        <source>kept document</source>
        <translation>-</translation>
    </message>
    <message>
        <source>last night</source>
        <translation>-</translation>
    </message>
    <message>
        <source>last {0} was {1}; the coming {2} will be {3}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>levels of archives</source>
        <translation>压缩包嵌套层</translation>
    </message>
    <message>
        <source>levels of forwarded messages</source>
        <translation>层转发的邮件</translation>
    </message>
    <message>
        <source>li, dt, dd</source>
        <translation>-</translation>
    </message>
    <message>
        <source>line {0} is longer than {1} characters</source>
        <translation>第 {0} 行超过了 {1} 个字符</translation>
    </message>
    <message>
        <source>llama.cpp does not know its tokenizer</source>
        <translation>llama.cpp 不认识它的分词器</translation>
    </message>
    <message>
        <source>llama.cpp gave no reason</source>
        <translation>llama.cpp 没有给出原因</translation>
    </message>
    <message>
        <source>loading a pickle</source>
        <translation>加载 pickle 文件</translation>
    </message>
    <message>
        <source>max_tokens must be 1 or more.</source>
        <translation>max_tokens 不能小于 1。</translation>
    </message>
    <message>
        <source>mbox mbx</source>
        <translation>-</translation>
    </message>
    <message>
        <source>md markdown</source>
        <translation>-</translation>
    </message>
    <message>
        <source>message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>mhtml mht</source>
        <translation>-</translation>
    </message>
    <message>
        <source>my {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>没有响应</translation>
    </message>
    <message>
        <source>no document in the package</source>
        <translation>包中没有文档</translation>
    </message>
    <message>
        <source>no known format</source>
        <translation>不是已知的格式</translation>
    </message>
    <message>
        <source>no reason given</source>
        <translation>原因不明</translation>
    </message>
    <message>
        <source>on {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>one of {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>one two three four</source>
        <translation>-</translation>
    </message>
    <message>
        <source>one two three four five six seven eight nine ten eleven twelve hundred thousand million billion half</source>
        <translation>-</translation>
    </message>
    <message>
        <source>pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>passage</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>pixels</source>
        <translation>像素</translation>
    </message>
    <message>
        <source>png jpg jpeg tif tiff bmp webp</source>
        <translation>-</translation>
    </message>
    <message>
        <source>porter unicode61 remove_diacritics 2</source>
        <translation>-</translation>
    </message>
    <message>
        <source>pre br</source>
        <translation>-</translation>
    </message>
    <message>
        <source>reach {0}</source>
        <translation>连接 {0}</translation>
    </message>
    <message>
        <source>relation</source>
        <translation>关系</translation>
    </message>
    <message>
        <source>reranker</source>
        <translation>排序</translation>
    </message>
    <message>
        <source>running its own code</source>
        <translation>运行自带的代码</translation>
    </message>
    <message>
        <source>script, style</source>
        <translation>-</translation>
    </message>
    <message>
        <source>size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>slides</source>
        <translation>幻灯片</translation>
    </message>
    <message>
        <source>some of its text is garbled</source>
        <translation>其中部分文字是乱码</translation>
    </message>
    <message>
        <source>source LIKE &apos;%{0}&apos;</source>
        <translation>-</translation>
    </message>
    <message>
        <source>speech</source>
        <translation>语音</translation>
    </message>
    <message>
        <source>srt vtt</source>
        <translation>-</translation>
    </message>
    <message>
        <source>standard output</source>
        <translation>-</translation>
    </message>
    <message>
        <source>start</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>such as {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>td, th</source>
        <translation>-</translation>
    </message>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>th, thead td</source>
        <translation>-</translation>
    </message>
    <message>
        <source>that mention “{0}”</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the JSON is broken in item {0}, {1} ({2:message})</source>
        <translation>JSON 在第 {0} 项（{1:place}）处有误（{2:message}）</translation>
    </message>
    <message>
        <source>the JSON is cut or broken ({0})</source>
        <translation>JSON 不完整或有误（{0}）</translation>
    </message>
    <message>
        <source>the JSON is nested too deeply or holds an endless number</source>
        <translation>JSON 嵌套层级太深，或含有过长的数字</translation>
    </message>
    <message>
        <source>the ZIP is cut short or damaged; download it again</source>
        <translation>ZIP 文件不完整或已损坏；请重新下载</translation>
    </message>
    <message>
        <source>the chat model {0}</source>
        <translation>对话模型“{0}”</translation>
    </message>
    <message>
        <source>the connection to {0} failed ({1:message})</source>
        <translation>连接 {0} 失败（{1:message}）</translation>
    </message>
    <message>
        <source>the converter of {0}</source>
        <translation>{0} 的转换程序</translation>
    </message>
    <message>
        <source>the download is too slow</source>
        <translation>下载速度太慢</translation>
    </message>
    <message>
        <source>the entity {0} is not described</source>
        <translation>缺少人或事物 {0} 的描述</translation>
    </message>
    <message>
        <source>the file is cut short in item {0}, line {1}</source>
        <translation>文件在第 {0} 项（第 {1} 行）处中断</translation>
    </message>
    <message>
        <source>the file is cut short or damaged ({0:message})</source>
        <translation>文件不完整或已损坏（{0:message}）</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件是空的</translation>
    </message>
    <message>
        <source>the file is not the expected one</source>
        <translation>文件与预期不符</translation>
    </message>
    <message>
        <source>the items that the text lists</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the message {0} is its own ancestor</source>
        <translation>消息 {0} 的上级消息又指回了它自己</translation>
    </message>
    <message>
        <source>the network</source>
        <translation>联网</translation>
    </message>
    <message>
        <source>the quantizer of {0}</source>
        <translation>{0} 的量化程序</translation>
    </message>
    <message>
        <source>the role &apos;{0}&apos; is unknown; use user or assistant</source>
        <translation>无法识别角色“{0}”；请使用 user 或 assistant</translation>
    </message>
    <message>
        <source>the schema has a field of this name</source>
        <translation>schema 中已有同名字段</translation>
    </message>
    <message>
        <source>the search for GPUs</source>
        <translation>显卡检测程序</translation>
    </message>
    <message>
        <source>the search model</source>
        <translation>搜索模型</translation>
    </message>
    <message>
        <source>the server does not have it</source>
        <translation>服务器上没有它</translation>
    </message>
    <message>
        <source>the server refused access</source>
        <translation>服务器拒绝访问</translation>
    </message>
    <message>
        <source>the server reported an error (HTTP {0})</source>
        <translation>服务器报告了错误（HTTP {0}）</translation>
    </message>
    <message>
        <source>the speech model {0}</source>
        <translation>语音模型 {0}</translation>
    </message>
    <message>
        <source>the step &apos;{0}&apos; has not run yet.</source>
        <translation>步骤“{0}”尚未运行。</translation>
    </message>
    <message>
        <source>the time &apos;{0}&apos; could be on {1}; {2}</source>
        <translation>时间“{0}”可能是 {1}；{2:message}</translation>
    </message>
    <message>
        <source>the time &apos;{0}&apos; is not understood; {1}</source>
        <translation>无法识别时间“{0}”；{1:message}</translation>
    </message>
    <message>
        <source>the top</source>
        <translation>最外层</translation>
    </message>
    <message>
        <source>the user</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the value</source>
        <translation>该值</translation>
    </message>
    <message>
        <source>the {0} of</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the {0} {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>the {0} {1} {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>there is no field &apos;{0}&apos;.</source>
        <translation>没有字段“{0}”。</translation>
    </message>
    <message>
        <source>there is no step &apos;{0}&apos;.</source>
        <translation>没有步骤“{0}”。</translation>
    </message>
    <message>
        <source>there is no {0} &apos;{1}&apos;.</source>
        <translation>没有{0:message}“{1}”。</translation>
    </message>
    <message>
        <source>there is none.</source>
        <translation>一个也没有。</translation>
    </message>
    <message>
        <source>this field does not go with &apos;{0}&apos;</source>
        <translation>此字段不能与“{0}”一起使用</translation>
    </message>
    <message>
        <source>this name is taken</source>
        <translation>此名称已被占用</translation>
    </message>
    <message>
        <source>tiktoken&apos;s table was not fetched ({0:message}), so token counts are estimates.</source>
        <translation>未能获取 tiktoken 的词表（{0:message}），因此 token 数为估算值。</translation>
    </message>
    <message>
        <source>tool {0}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>tools with reasoning</source>
        <translation>-</translation>
    </message>
    <message>
        <source>tr, td, th, thead, tfoot</source>
        <translation>-</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>txt text rst</source>
        <translation>-</translation>
    </message>
    <message>
        <source>use the MCP server &apos;{0}&apos;</source>
        <translation>使用 MCP 服务器“{0}”</translation>
    </message>
    <message>
        <source>use the tool &apos;{0}&apos;</source>
        <translation>使用工具“{0}”</translation>
    </message>
    <message>
        <source>use up to 60 letters, digits, spaces and hyphens</source>
        <translation>最多 60 个字符，只能包含文字、数字、空格和连字符</translation>
    </message>
    <message>
        <source>value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>what Deskmate added to the message is left out, for &apos;{0}&apos;: {1}</source>
        <translation>已略过 Deskmate 为此消息附加的内容，因为“{0}”有误：{1}</translation>
    </message>
    <message>
        <source>where does my sister live?</source>
        <translation>-</translation>
    </message>
    <message>
        <source>whole space</source>
        <translation>-</translation>
    </message>
    <message>
        <source>write it like 2025-05-08T13:56:00</source>
        <translation>请写成 2025-05-08T13:56:00 这样的形式</translation>
    </message>
    <message>
        <source>xlsx xlsm xls ods</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, all day</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, and Deskmate saves no key in a file.</source>
        <translation>{0:message}，而 Deskmate 不会把密钥保存在文件中。</translation>
    </message>
    <message>
        <source>{0:message}, in {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, until {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}, which often means that the computer ran out of memory</source>
        <translation>{0:message}，这通常表示电脑内存不足</translation>
    </message>
    <message>
        <source>{0:message}, {1} times</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0:message}; nothing after that could be read</source>
        <translation>{0:message}；之后的内容都无法读取</translation>
    </message>
    <message>
        <source>{0} (HTTP {1})</source>
        <translation>{0:message}（HTTP {1}）</translation>
    </message>
    <message>
        <source>{0} already exists, and was left alone.</source>
        <translation>{0} 已存在，未作改动。</translation>
    </message>
    <message>
        <source>{0} are gone but still have vectors</source>
        <translation>{0:message}已不存在，但仍留有向量</translation>
    </message>
    <message>
        <source>{0} are gone but still in the keyword index</source>
        <translation>{0:message}已不存在，但仍在关键词索引中</translation>
    </message>
    <message>
        <source>{0} are missing from the keyword index</source>
        <translation>关键词索引中缺少 {0:message}</translation>
    </message>
    <message>
        <source>{0} arrived damaged, with the wrong {1:message}</source>
        <translation>下载的 {0} 已损坏，{1:message}不符</translation>
    </message>
    <message>
        <source>{0} belongs to the model {1}.</source>
        <translation>{0} 属于模型 {1}。</translation>
    </message>
    <message>
        <source>{0} called the tool, but gave no answer from its result.</source>
        <translation>{0} 调用了工具，但没有根据结果作答。</translation>
    </message>
    <message>
        <source>{0} cannot be converted without {1}, which Deskmate does not allow.</source>
        <translation>转换 {0} 需要{1:message}，而 Deskmate 不允许这样做。</translation>
    </message>
    <message>
        <source>{0} cannot be converted, since {1} is missing.</source>
        <translation>缺少 {1}，无法转换 {0}。</translation>
    </message>
    <message>
        <source>{0} cannot be converted: {1:message}.</source>
        <translation>无法转换 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be downloaded.</source>
        <translation>无法下载 {0}。</translation>
    </message>
    <message>
        <source>{0} cannot be moved: {1:message}.</source>
        <translation>无法移动 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be packed because of {1}: {2:message}.</source>
        <translation>无法打包 {0}，问题出在 {1}：{2:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be packed: a pack takes weights only as model.safetensors.</source>
        <translation>无法打包 {0}：模型包只接受 model.safetensors 格式的权重。</translation>
    </message>
    <message>
        <source>{0} cannot be quantized: {1:message}.</source>
        <translation>无法量化 {0}：{1:message}。</translation>
    </message>
    <message>
        <source>{0} cannot be read</source>
        <translation>无法读取 {0}</translation>
    </message>
    <message>
        <source>{0} cannot be used.</source>
        <translation>{0:message} 无法使用。</translation>
    </message>
    <message>
        <source>{0} cannot be written: the disk is full.</source>
        <translation>{0:message} 无法写入：磁盘已满。</translation>
    </message>
    <message>
        <source>{0} could be for &apos;{1}&apos; or &apos;{2}&apos;.</source>
        <translation>{0} 可能对应“{1}”，也可能对应“{2}”。</translation>
    </message>
    <message>
        <source>{0} could not be started: {1:message}</source>
        <translation>{0:message}无法启动：{1:message}</translation>
    </message>
    <message>
        <source>{0} could not {1}: {2:message}.</source>
        <translation>{0:message}无法{1:message}：{2:message}。</translation>
    </message>
    <message>
        <source>{0} did not accept the API key.</source>
        <translation>{0} 不接受此 API 密钥。</translation>
    </message>
    <message>
        <source>{0} did not call the tool that it was asked to use.</source>
        <translation>{0} 没有调用要求它使用的工具。</translation>
    </message>
    <message>
        <source>{0} did not read back as it was written.</source>
        <translation>{0} 读回的内容与写入的不一致。</translation>
    </message>
    <message>
        <source>{0} did not {1} within {2} seconds.</source>
        <translation>{0:message}未在 {2} 秒内{1:message}。</translation>
    </message>
    <message>
        <source>{0} does not answer as an OpenAI-compatible server.</source>
        <translation>{0} 的响应不像兼容 OpenAI 的服务器。</translation>
    </message>
    <message>
        <source>{0} does not belong in a pack</source>
        <translation>模型包中不应含有 {0}</translation>
    </message>
    <message>
        <source>{0} does not hold numbers, so it cannot be added up or reckoned with.</source>
        <translation>{0} 中不是数字，无法求和或计算。</translation>
    </message>
    <message>
        <source>{0} does not use files</source>
        <translation>{0:message}不使用文件</translation>
    </message>
    <message>
        <source>{0} ended unexpectedly with exit code {1}</source>
        <translation>{0:message}意外退出，退出码为 {1}</translation>
    </message>
    <message>
        <source>{0} ended unexpectedly.</source>
        <translation>{0}意外终止。</translation>
    </message>
    <message>
        <source>{0} facts have lost their statements</source>
        <translation>{0} 条事实丢失了对应的原话</translation>
    </message>
    <message>
        <source>{0} failed: {1:message}</source>
        <translation>{0:message}出错：{1:message}</translation>
    </message>
    <message>
        <source>{0} files</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} gave no usable answer ({1:message})</source>
        <translation>{0} 没有给出可用的响应（{1:message}）</translation>
    </message>
    <message>
        <source>{0} gave no valid data in {1} tries.</source>
        <translation>{0} 尝试了 {1} 次，都没有给出有效的数据。</translation>
    </message>
    <message>
        <source>{0} has arrived, and replaces its stand-in.</source>
        <translation>{0} 已下载完成，并已取代临时模型。</translation>
    </message>
    <message>
        <source>{0} has as {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} has changed</source>
        <translation>{0} 已被改动</translation>
    </message>
    <message>
        <source>{0} has changed since it was installed, and was not packed.</source>
        <translation>{0} 在安装后被改动过，因此没有打包。</translation>
    </message>
    <message>
        <source>{0} has no chat template, so it cannot be used as a chat model.</source>
        <translation>{0} 没有对话模板，不能用作对话模型。</translation>
    </message>
    <message>
        <source>{0} has no chat template, so it is not a chat model.</source>
        <translation>{0} 没有对话模板，不是对话模型。</translation>
    </message>
    <message>
        <source>{0} has no model named {1}.</source>
        <translation>{0} 上没有名为 {1} 的模型。</translation>
    </message>
    <message>
        <source>{0} has no model.safetensors, whole or in parts.</source>
        <translation>{0} 中没有 model.safetensors，也没有它的分片。</translation>
    </message>
    <message>
        <source>{0} has no readable config.json: {1:message}</source>
        <translation>{0} 没有可读取的 config.json：{1:message}</translation>
    </message>
    <message>
        <source>{0} has no safetensors weights that Deskmate can use.</source>
        <translation>{0} 没有 Deskmate 能用的 safetensors 权重。</translation>
    </message>
    <message>
        <source>{0} has no variable &apos;{1}&apos;.</source>
        <translation>{0} 没有变量“{1}”。</translation>
    </message>
    <message>
        <source>{0} has not been read.</source>
        <translation>{0} 尚未读取。</translation>
    </message>
    <message>
        <source>{0} has the architecture {1}, which llama.cpp lacks.</source>
        <translation>{0} 的架构是 {1}，llama.cpp 不支持。</translation>
    </message>
    <message>
        <source>{0} has the wrong checksum</source>
        <translation>{0} 的校验和不符</translation>
    </message>
    <message>
        <source>{0} has {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} has {1} that {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} have lost their vectors</source>
        <translation>{0:message}丢失了向量</translation>
    </message>
    <message>
        <source>{0} holds a damaged database, which is kept only for rescue.</source>
        <translation>{0} 中的数据库已损坏，仅为抢救数据而保留。</translation>
    </message>
    <message>
        <source>{0} holds more than {1} ZIPs.</source>
        <translation>{0} 包含的 ZIP 超过 {1} 个。</translation>
    </message>
    <message>
        <source>{0} holds neither one GGUF file nor safetensors weights.</source>
        <translation>{0} 中既没有唯一的 GGUF 文件，也没有 safetensors 权重。</translation>
    </message>
    <message>
        <source>{0} holds {1} GB.</source>
        <translation>{0} 的内容有 {1} GB。</translation>
    </message>
    <message>
        <source>{0} in the library: {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} is a folder.</source>
        <translation>{0} 是一个文件夹。</translation>
    </message>
    <message>
        <source>{0} is a model for the role &apos;{1}&apos;, not &apos;{2}&apos;.</source>
        <translation>{0} 是{1:message}模型，不是{2:message}模型。</translation>
    </message>
    <message>
        <source>{0} is a {1}, {2} {3}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} is above {1}</source>
        <translation>{0} 大于 {1}</translation>
    </message>
    <message>
        <source>{0} is being downloaded.</source>
        <translation>{0} 正在下载。</translation>
    </message>
    <message>
        <source>{0} is cut short or damaged.</source>
        <translation>{0} 不完整或已损坏。</translation>
    </message>
    <message>
        <source>{0} is damaged or is not a GGUF model file.</source>
        <translation>{0} 已损坏，或不是 GGUF 模型文件。</translation>
    </message>
    <message>
        <source>{0} is damaged or was altered ({1:message}).</source>
        <translation>{0} 已损坏或被改动过（{1:message}）。</translation>
    </message>
    <message>
        <source>{0} is damaged, or is not a Deskmate backup: {1:message}.</source>
        <translation>{0} 已损坏，或不是 Deskmate 的备份：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is damaged.</source>
        <translation>{0} 已损坏。</translation>
    </message>
    <message>
        <source>{0} is damaged: {1:message}.</source>
        <translation>{0} 已损坏：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is in Deskmate&apos;s data folder and was left alone.</source>
        <translation>{0} 位于 Deskmate 的数据文件夹中，未作改动。</translation>
    </message>
    <message>
        <source>{0} is in Deskmate&apos;s data folder.</source>
        <translation>{0} 位于 Deskmate 的数据文件夹中。</translation>
    </message>
    <message>
        <source>{0} is in use.</source>
        <translation>{0} 正在使用中。</translation>
    </message>
    <message>
        <source>{0} is larger than {1} MB, the limit for a definition.</source>
        <translation>{0} 超过了定义文件 {1} MB 的上限。</translation>
    </message>
    <message>
        <source>{0} is limiting how often you may ask (rate limit).</source>
        <translation>{0} 正在限制你的请求频率。</translation>
    </message>
    <message>
        <source>{0} is missing</source>
        <translation>{0} 缺失</translation>
    </message>
    <message>
        <source>{0} is nested too deeply.</source>
        <translation>{0:message} 的嵌套层级太深。</translation>
    </message>
    <message>
        <source>{0} is no longer known.</source>
        <translation>{0} 已不在记忆中。</translation>
    </message>
    <message>
        <source>{0} is not JSON: line {1}, column {2}: {3}.</source>
        <translation>{0:message} 不是 JSON：第 {1} 行第 {2} 列：{3}。</translation>
    </message>
    <message>
        <source>{0} is not a Deskmate backup.</source>
        <translation>{0} 不是 Deskmate 的备份。</translation>
    </message>
    <message>
        <source>{0} is not a Deskmate backup: it holds no database of Deskmate&apos;s.</source>
        <translation>{0} 不是 Deskmate 的备份：其中没有 Deskmate 的数据库。</translation>
    </message>
    <message>
        <source>{0} is not a Deskmate model pack</source>
        <translation>{0} 不是 Deskmate 的模型包</translation>
    </message>
    <message>
        <source>{0} is not a GGUF file</source>
        <translation>{0} 不是 GGUF 文件</translation>
    </message>
    <message>
        <source>{0} is not a model folder: it has no config.json.</source>
        <translation>{0} 不是模型文件夹：其中没有 config.json。</translation>
    </message>
    <message>
        <source>{0} is not a watched folder.</source>
        <translation>{0} 不是监视中的文件夹。</translation>
    </message>
    <message>
        <source>{0} is not in the library.</source>
        <translation>{0} 不在资料库中。</translation>
    </message>
    <message>
        <source>{0} is not installed.</source>
        <translation>{0} 尚未安装。</translation>
    </message>
    <message>
        <source>{0} is not read: its name must end in .toml.</source>
        <translation>没有读取 {0}：文件名必须以 .toml 结尾。</translation>
    </message>
    <message>
        <source>{0} is not tiktoken&apos;s table</source>
        <translation>{0} 不是 tiktoken 的词表</translation>
    </message>
    <message>
        <source>{0} is not valid JSON: {1:message}.</source>
        <translation>{0} 不是有效的 JSON：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is not valid TOML: {1:message}.</source>
        <translation>{0} 不是有效的 TOML：{1:message}。</translation>
    </message>
    <message>
        <source>{0} is one of the files to work on.</source>
        <translation>{0} 是待处理的文件之一。</translation>
    </message>
    <message>
        <source>{0} is overloaded or failing.</source>
        <translation>{0} 负载过高或出现故障。</translation>
    </message>
    <message>
        <source>{0} is refused because of {1}: {2:message}</source>
        <translation>{0} 被拒绝，问题出在 {1}：{2:message}</translation>
    </message>
    <message>
        <source>{0} is required but is not among the properties</source>
        <translation>{0} 是必填项，但不在 properties 中</translation>
    </message>
    <message>
        <source>{0} is too small to answer well, so Deskmate moves on to a better model.</source>
        <translation>{0} 太小，难以给出好的回答，因此 Deskmate 将改用更好的模型。</translation>
    </message>
    <message>
        <source>{0} is too small to answer well.</source>
        <translation>{0} 太小，难以给出好的回答。</translation>
    </message>
    <message>
        <source>{0} is your remote model&apos;s key, which no MCP server gets</source>
        <translation>{0} 是你的远程模型密钥，不会提供给任何 MCP 服务器</translation>
    </message>
    <message>
        <source>{0} jobs failed and were set aside.</source>
        <translation>{0} 个任务失败，已搁置。</translation>
    </message>
    <message>
        <source>{0} may still hold what you deleted, until this is mended: {1:message}</source>
        <translation>在解决以下问题之前，{0} 中可能仍留有你删除的内容：{1:message}</translation>
    </message>
    <message>
        <source>{0} messages</source>
        <translation>{0:number} 条消息</translation>
    </message>
    <message>
        <source>{0} must be a list, such as [&quot;a&quot;, &quot;b&quot;]</source>
        <translation>{0} 必须是列表，例如 [&quot;a&quot;, &quot;b&quot;]</translation>
    </message>
    <message>
        <source>{0} must be a table</source>
        <translation>{0} 必须是一个表</translation>
    </message>
    <message>
        <source>{0} must be text in quotes</source>
        <translation>{0} 必须是带引号的文本</translation>
    </message>
    <message>
        <source>{0} must end in .csv or .jsonl.</source>
        <translation>{0} 必须以 .csv 或 .jsonl 结尾。</translation>
    </message>
    <message>
        <source>{0} must hold one JSON object.</source>
        <translation>{0} 的内容必须是一个 JSON 对象。</translation>
    </message>
    <message>
        <source>{0} must list its servers, by name, in an object called &apos;{1}&apos;.</source>
        <translation>{0} 必须在名为“{1}”的对象中按名称列出服务器。</translation>
    </message>
    <message>
        <source>{0} must not be empty</source>
        <translation>{0} 不能为空</translation>
    </message>
    <message>
        <source>{0} needs a file or folder to work on</source>
        <translation>{0:message}需要有文件或文件夹供它处理</translation>
    </message>
    <message>
        <source>{0} needs a value for its variable &apos;{1}&apos;.</source>
        <translation>请为 {0} 的变量“{1}”填写一个值。</translation>
    </message>
    <message>
        <source>{0} needs an API key.</source>
        <translation>{0} 需要 API 密钥。</translation>
    </message>
    <message>
        <source>{0} needs instructions that this computer&apos;s processor lacks.</source>
        <translation>{0:message}需要本机处理器不支持的指令。</translation>
    </message>
    <message>
        <source>{0} needs {1} MB, and the disk has less room than that.</source>
        <translation>{0} 需要 {1} MB，但磁盘空间不足。</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} on {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} passages</source>
        <translation>{0:number} 个段落</translation>
    </message>
    <message>
        <source>{0} ran out of memory.</source>
        <translation>{0:message}内存不足。</translation>
    </message>
    <message>
        <source>{0} ran out of memory: it needed more than {1} MB.</source>
        <translation>{0:message}内存不足：所需内存超过 {1} MB。</translation>
    </message>
    <message>
        <source>{0} ran out of time: it gave no answer in {1} seconds.</source>
        <translation>{0:message}超时：{1} 秒内没有响应。</translation>
    </message>
    <message>
        <source>{0} redirects to another address, where Deskmate does not follow with your key.</source>
        <translation>{0} 重定向到了另一个地址，Deskmate 不会带着你的密钥跳转过去。</translation>
    </message>
    <message>
        <source>{0} refused the request.</source>
        <translation>{0} 拒绝了此请求。</translation>
    </message>
    <message>
        <source>{0} reported an error in the middle of its reply.</source>
        <translation>{0} 在回复中途报告了错误。</translation>
    </message>
    <message>
        <source>{0} space</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} stands in until {1} can be downloaded.</source>
        <translation>在能够下载 {1} 之前，暂时使用 {0}。</translation>
    </message>
    <message>
        <source>{0} starts empty.</source>
        <translation>{0} 目前是空的。</translation>
    </message>
    <message>
        <source>{0} statements have lost their facts</source>
        <translation>{0} 条原话丢失了对应的事实</translation>
    </message>
    <message>
        <source>{0} summaries cannot be read</source>
        <translation>{0} 份摘要无法读取</translation>
    </message>
    <message>
        <source>{0} to {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} to {1}, {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0} used all the tokens allowed for the reply before it wrote any.</source>
        <translation>{0} 还没开始写回复，就用完了允许的全部 token。</translation>
    </message>
    <message>
        <source>{0} vectors are cut or misshapen</source>
        <translation>{0} 个向量不完整或格式有误</translation>
    </message>
    <message>
        <source>{0} was closed.</source>
        <translation>{0:message}已关闭。</translation>
    </message>
    <message>
        <source>{0} was ended by signal {1}.</source>
        <translation>{0:message}被信号 {1} 终止。</translation>
    </message>
    <message>
        <source>{0} was not written.</source>
        <translation>没有写入 {0}。</translation>
    </message>
    <message>
        <source>{0} was stopped.</source>
        <translation>{0:message}已停止。</translation>
    </message>
    <message>
        <source>{0} was written by a newer Deskmate.</source>
        <translation>{0} 是由更新版本的 Deskmate 写入的。</translation>
    </message>
    <message>
        <source>{0} would be larger than {1} MB, the limit for a definition.</source>
        <translation>{0} 将超过定义文件 {1} MB 的上限。</translation>
    </message>
    <message>
        <source>{0} wrote nothing about this text.</source>
        <translation>{0} 没有就这段文本写出任何内容。</translation>
    </message>
    <message>
        <source>{0} {1} {2} is {3} {4}.</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}, address, article, aside, blockquote, button, caption, center, details, dialog, div, dl, fieldset, figcaption, figure, footer, form, header, hr, legend, main, menu, nav, ol, p, pre, section, summary, table, td, th, ul</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}, the {1} before {2}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}, which here is {1}</source>
        <translation>-</translation>
    </message>
    <message>
        <source>{0}.{1} failed: {2}</source>
        <translation>{0}.{1} 出错：{2}</translation>
    </message>
    <message>
        <source>{0}: &apos;places&apos; names where to search, but &apos;documents&apos; is off.</source>
        <translation>{0}：“places”指定了搜索范围，但“documents”已关闭。</translation>
    </message>
    <message>
        <source>{0}: &apos;{1}&apos; may hold {2} characters.</source>
        <translation>{0}：“{1}”最多可有 {2} 个字符。</translation>
    </message>
    <message>
        <source>{0}: &apos;{1}&apos; must be {2}.</source>
        <translation>{0}：“{1}”必须是{2:message}。</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}&apos;, {2:message}.</source>
        <translation>{0:place}：“{1}”有误：{2:message}。</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}&apos;: {2:message}</source>
        <translation>{0}：“{1}”有误：{2:message}</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}.columns.{2}&apos;</source>
        <translation>{0} 的“{1}.columns.{2}”</translation>
    </message>
    <message>
        <source>{0}: in &apos;{1}.{2}&apos;</source>
        <translation>{0} 的“{1}.{2}”</translation>
    </message>
    <message>
        <source>{0}: in {{{1}}} there is no field &apos;{2}&apos;.</source>
        <translation>{0:message}：{{{1}}} 中没有字段“{2}”。</translation>
    </message>
    <message>
        <source>{0}: it must be an object with &apos;command&apos; or &apos;url&apos;.</source>
        <translation>{0:place}：它必须是含有“command”或“url”的对象。</translation>
    </message>
    <message>
        <source>{0}: the &apos;type&apos; sse is not supported.</source>
        <translation>{0:place}：“type”不支持 sse。</translation>
    </message>
    <message>
        <source>{0}: the ZIP holds no conversations.json or other JSON file.</source>
        <translation>{0}：ZIP 中没有 conversations.json 或其他 JSON 文件。</translation>
    </message>
    <message>
        <source>{0}: the ZIP is cut short or damaged.</source>
        <translation>{0}：ZIP 不完整或已损坏。</translation>
    </message>
    <message>
        <source>{0}: the name &apos;{1}&apos; stands for the router.</source>
        <translation>{0}：名称“{1}”已用于自动选择助手。</translation>
    </message>
    <message>
        <source>{0}: there is no setting &apos;{1}&apos;.</source>
        <translation>{0}：没有设置项“{1}”。</translation>
    </message>
    <message>
        <source>{0}: there is no variable &apos;{1}&apos;.</source>
        <translation>{0:message}：没有变量“{1}”。</translation>
    </message>
    <message>
        <source>{0}: {1:message}</source>
        <translation>{0:place}: {1:message}</translation>
    </message>
    <message>
        <source>{0}: {1} may have the day or the month first.</source>
        <translation>{0}：{1} 可能是日在前，也可能是月在前。</translation>
    </message>
    <message>
        <source>… and {0} more</source>
        <translation>-</translation>
    </message>
</context>
<context>
    <name>place</name>
    <message>
        <source>line {0}</source>
        <translation>第 {0:number} 行</translation>
    </message>
    <message>
        <source>lines {0} to {1}</source>
        <translation>第 {0:number} 至 {1:number} 行</translation>
    </message>
    <message>
        <source>page {0}</source>
        <translation>第 {0:number} 页</translation>
    </message>
    <message>
        <source>quoted text</source>
        <translation>引用的内容</translation>
    </message>
    <message>
        <source>sheet {0}</source>
        <translation>工作表 {0:undotted}</translation>
    </message>
    <message>
        <source>slide {0}</source>
        <translation>第 {0:number} 张幻灯片</translation>
    </message>
    <message>
        <source>{0}, &apos;{1}&apos;, item {2}</source>
        <translation>{0}，“{1}”，第 {2:number} 项</translation>
    </message>
    <message>
        <source>{0}, column {1}</source>
        <translation>{0:place}，第 {1:number} 列</translation>
    </message>
    <message>
        <source>{0}, item {1}</source>
        <translation>{0}，第 {1:number} 项</translation>
    </message>
    <message>
        <source>{0}, line {1}</source>
        <translation>{0}，第 {1:number} 行</translation>
    </message>
    <message>
        <source>{0}, server &apos;{1}&apos;</source>
        <translation>{0}，服务器“{1}”</translation>
    </message>
    <message>
        <source>{0}, {1:place}</source>
        <translation>{0}, {1:place}</translation>
    </message>
</context>
<context>
    <name>title</name>
    <message>
        <source>A folder of invoices to a table: supplier, number, dates and total.</source>
        <translation>把文件夹中的发票整理成表格：供应商、号码、日期和总额。</translation>
    </message>
    <message>
        <source>A meeting&apos;s notes or recording to a table of decisions and tasks: who, by when, and in which words.</source>
        <translation>把会议记录或录音整理成决定和任务表：负责人、截止时间和原话。</translation>
    </message>
    <message>
        <source>Action items</source>
        <translation>待办事项</translation>
    </message>
    <message>
        <source>Agent</source>
        <translation>智能体</translation>
    </message>
    <message>
        <source>Corrects and improves writing: grammar, spelling, clarity and tone.</source>
        <translation>修改和润色文字：语法、拼写、表达和语气。</translation>
    </message>
    <message>
        <source>Editor</source>
        <translation>写作润色</translation>
    </message>
    <message>
        <source>Everyday conversation, advice and general knowledge.</source>
        <translation>日常聊天、建议和常识问答。</translation>
    </message>
    <message>
        <source>Finds answers in your documents and files, and names the source.</source>
        <translation>从你的文档和文件中查找答案，并注明出处。</translation>
    </message>
    <message>
        <source>General</source>
        <translation>通用</translation>
    </message>
    <message>
        <source>Invoices</source>
        <translation>发票</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>目标语言</translation>
    </message>
    <message>
        <source>Other language</source>
        <translation>另一种语言</translation>
    </message>
    <message>
        <source>Own language</source>
        <translation>你的语言</translation>
    </message>
    <message>
        <source>Researcher</source>
        <translation>资料研究</translation>
    </message>
    <message>
        <source>Translate</source>
        <translation>翻译</translation>
    </message>
    <message>
        <source>Translate documents passage by passage, then review each translation against its original.</source>
        <translation>逐段翻译文档，再对照原文逐一校对。</translation>
    </message>
    <message>
        <source>Translates words and text from one language into another.</source>
        <translation>把词语和文本翻译成另一种语言。</translation>
    </message>
    <message>
        <source>Translator</source>
        <translation>翻译</translation>
    </message>
    <message>
        <source>Works in steps with tools: searches, recalls, calculates, counts days and reads web pages.</source>
        <translation>借助工具分步完成任务：搜索、回忆、计算、推算日期和阅读网页。</translation>
    </message>
    <message>
        <source>action</source>
        <translation>提取待办事项</translation>
    </message>
    <message>
        <source>calculate</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>dates</source>
        <translation>推算日期</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>初译</translation>
    </message>
    <message>
        <source>facts</source>
        <translation>查询事实</translation>
    </message>
    <message>
        <source>fetch</source>
        <translation>读取网页</translation>
    </message>
    <message>
        <source>invoice</source>
        <translation>提取发票信息</translation>
    </message>
    <message>
        <source>kind</source>
        <translation>分类</translation>
    </message>
    <message>
        <source>recall</source>
        <translation>回忆对话</translation>
    </message>
    <message>
        <source>remember</source>
        <translation>记住</translation>
    </message>
    <message>
        <source>review</source>
        <translation>校对</translation>
    </message>
    <message>
        <source>search</source>
        <translation>搜索文档</translation>
    </message>
</context>
</TS>
