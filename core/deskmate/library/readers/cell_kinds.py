"""What one cell's text looks like: a value, or the name of a column or field."""

import re
from functools import lru_cache
from typing import Literal

from deskmate.library import cells
from deskmate.text import fold

Kind = Literal["", "number", "year", "date", "code", "words"]

_NUMBER = re.compile(r"[-+(]?[$€£¥]? ?\(?\d[\d,. ]*(?:\)? ?%|%?\))?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_TIME = re.compile(r"\d+:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?")
_NOTHING = re.compile(r"(?i)[\W_]*|n/?[am]|n\.a\.|nil|null|none|nan|tb[acd]|unknown|无|無|暂无|待定|#.*[!?]|#n/a")
_TOTAL = re.compile(r"(?i)(?:(?:grand |sub[- ]?)?totals?(?: due)?|[合总總小共] ?[计計]) ?[:：]?")
_ASIDE = re.compile(r"[(（\[].*|\b(?:of|per|in|by|to|for)\b.+")  # as in "Price (€)" and "Years of service"

# These make a name of whatever they end, as in "Unit price".
_ENDINGS = """
    address age amount answer area author balance budget capacity category charge code colour color comment condition
    cost count currency date day deadline definition deposit depth description detail discount distance duration email
    expense fee frequency grade height hour id income item kind length level limit location margin meaning measure
    method minute model month name no note number option owner percent percentage period phone point price priority
    profit qty quantity question rank rate rating reason ref reference remark result revenue role salary score share
    size speed status tax temperature term time title total type unit value version volume wage week weight width year
"""
# These also end values, as in "Corn Hall Store", and so count only when they stand alone.
_WORDS = """
    account action activity agent amt applicant approved arrival assignee attendee attribute band bank bic bill birthday
    booking branch brand building buyer carrier caterer channel city class client commission company contact contractor
    country county course cover coverage credit customer debit deductible delivery department departure depot
    destination dob doctor driver due employee employer end equipment event example excess expiry feature field finish
    floor format from function gender goods group guest host iban insurer interest invoice issued job key label landlord
    language lead mail make manager manufacturer material member memo metric mobile nationality occupation order
    organisation organiser organization organizer origin paid parameter part patient payee payer payment person place
    plan policy position postcode premium product project property province purpose quarter recipient region rent
    responsible room route sale seller sender serial service setting sex shelf shift shop signature signed site sku sold
    source speaker staff start state step stock store street student subject subtotal sum supervisor supplier surname
    task teacher team tel telephone tenant tier to tool topic town url user username vat vehicle vendor venue warehouse
    warranty website zip zone
"""
_CHINESE_ENDINGS = """
    名称 姓名 品名 编号 序号 代码 编码 单号 号码 账号 日期 时间 期限 金额 数量 价格 单价 总价 售价 费用 成本 收入
    支出 余额 利润 工资 销量 销售额 人数 年龄 工龄 年限 地址 地点 电话 邮箱 类型 类别 状态 备注 说明 描述 内容 方式
    规格 型号 单位 等级 成绩 分数 重量 面积 比例 率 负责人 联系人 经办人 申请人 职务 职位 原因 结果
"""
_CHINESE_WORDS = """
    项目 产品 商品 货物 物品 客户 供应商 部门 公司 门店 店铺 仓库 库存 地区 区域 城市 省份 国家 性别 民族 籍贯 学历
    专业 学校 班级 科目 学号 工号 员工 司机 经理 主管 年份 年度 月份 季度 摘要 用途 品牌 颜色 尺寸 折扣 邮编 手机
    甲方 乙方 租金 押金 定金 场地 主题 标题 作者 问题 答案 任务 岗位 订单 发票 税额 工时 指标 参数 功能 开户行 设备
"""
_ENDS, _NAMES = frozenset(_ENDINGS.split()), frozenset(f"{_ENDINGS} {_WORDS} {_CHINESE_WORDS}".split())
_CHINESE_ENDS = tuple(_CHINESE_ENDINGS.split())


def is_amount(cell: str) -> bool:
    """Years are left out, since they often head columns."""
    return bool(_NUMBER.fullmatch(cell)) and not _YEAR.fullmatch(cell)


def is_total(cell: str) -> bool:
    return _TOTAL.fullmatch(cell) is not None


def has_colon(cell: str) -> bool:
    return cell.endswith((":", "："))


@lru_cache(4096)
def kind(cell: str) -> Kind:
    """A code is anything short with a digit, such as "INV-2207" or "3 kg", or an address on the internet."""
    if len(cell) > cells.LONGEST:
        return "words"
    if _NOTHING.fullmatch(cell):
        return ""
    if not any(map(str.isdigit, cell)):
        return "code" if re.search(r"\w@\w|://", cell) else "words"
    if _YEAR.fullmatch(cell):
        return "year"
    if _TIME.fullmatch(cell) or cells.day(cell):
        return "date"
    if _NUMBER.fullmatch(cell) or ((amount := cells.amount(cell)) and amount.has_known_unit):
        return "number"
    return "code" if len(cell.split()) <= 3 and not is_name(cell) else "words"


@lru_cache(4096)
def is_name(cell: str) -> bool:
    """Whether it is one of the usual names for a column or a field."""
    if len(cell) > cells.LONGEST:
        return False
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", cell)
    text = _ASIDE.sub("", spaced.lower() if cell.isascii() else fold(spaced)).strip()
    if not (words := re.findall(r"[^\W_]+", text)) or len(words) > 4 or text[0].isdigit():
        return False
    if not words[-1].isascii():
        return "".join(words) in _NAMES or "".join(words).endswith(_CHINESE_ENDS)
    known = _NAMES if len(words) == 1 else _ENDS
    return text != "no" and (words[-1] in known or words[-1].removesuffix("s") in known)
